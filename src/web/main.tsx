import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './App.tsx';
import { prefetchLinkedPlan } from './live/plan-feed.ts';
import './frame/theme.ts';
import './app.css';

prefetchLinkedPlan();

const root = document.getElementById('root');
if (root) {
  createRoot(root).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
}
