import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App, prefetchLinkedPlan } from './App.tsx';
import './frame/theme.ts';
import './app.css';

/** A linked plan that comes sooner than this is drawn at once. A "Loading" screen before it would only delay it. */
const LONGEST_BLANK_MS = 300;

function render(): void {
  const root = document.getElementById('root');
  if (!root) return;
  createRoot(root).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
}

Promise.race([prefetchLinkedPlan(), new Promise((resolve) => setTimeout(resolve, LONGEST_BLANK_MS))]).then(render);
