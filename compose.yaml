# Every compose command needs POSTGRES_PASSWORD, so put it in a file named .env beside this one.
services:
  planhold:
    build: .
    # command: ["--public-url", "https://tools.example.com/planhold"]
    restart: unless-stopped
    ports: ["127.0.0.1:4820:4820"]
    environment:
      PLANHOLD_DATABASE: postgres://planhold@database/planhold
      PGPASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database}
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: planhold
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "planhold"]
      interval: 5s

volumes:
  database:
