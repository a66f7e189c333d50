import { StrictMode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { App } from './App.tsx';
import { linkedPlanReady } from './review/PlanRoute.tsx';
import './app.css';

const root = document.getElementById('root');
if (root) {
  void linkedPlanReady().then(() =>
    flushSync(() =>
      createRoot(root).render(
        <StrictMode>
          <App />
        </StrictMode>,
      ),
    ),
  );
}
