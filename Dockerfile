FROM node:24-slim AS build
WORKDIR /app
COPY . .
RUN npm ci --ignore-scripts && npm run build && npm prune --omit=dev --omit=optional --ignore-scripts

FROM node:24-slim
COPY --from=build /app/package.json /app/
COPY --from=build /app/node_modules /app/node_modules
COPY --from=build /app/dist /app/dist
COPY --from=build /app/skills /app/skills
RUN ln -s /app/dist/cli/main.js /usr/local/bin/planhold && install -d -o node /data
USER node
ENV PLANHOLD_HOME=/data
EXPOSE 4820
HEALTHCHECK CMD ["node", "-e", "fetch('http://127.0.0.1:4820/api/v1/ready').then((answer) => process.exit(answer.ok ? 0 : 1))"]
ENTRYPOINT ["planhold", "serve", "--host", "0.0.0.0", "--port", "4820", "--no-open"]
