import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App, prefetchLinkedPlan } from './App.tsx';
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
