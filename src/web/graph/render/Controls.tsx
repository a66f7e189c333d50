import {
  ArrowDown,
  ArrowRight,
  ChevronsDownUp,
  ChevronsUpDown,
  type LucideIcon,
  Maximize,
  Minus,
  Plus,
} from 'lucide-react';
import type { ReactElement } from 'react';
import type { Direction } from '../layout/types.ts';
import type { Scene } from '../scene/scene.ts';
import type { CameraControls } from './useCamera.ts';

export const ZOOM_STEP = 1.4;

function Control({ label, icon: Icon, onClick }: { label: string; icon: LucideIcon; onClick(): void }): ReactElement {
  return (
    <button type="button" aria-label={label} title={label} onClick={onClick}>
      <Icon aria-hidden />
    </button>
  );
}

interface ControlsProps {
  scene: Scene;
  camera: CameraControls;
  onTurn(direction: Direction): void;
  onFoldAll(folded: boolean): void;
}

export function Controls({ scene, camera, onTurn, onFoldAll }: ControlsProps): ReactElement {
  const down = scene.layout.direction === 'down';
  const anyOpen = scene.openGroups.size > 0;
  return (
    <div className="graph-controls">
      <Control label="Zoom out" icon={Minus} onClick={() => camera.zoomBy(1 / ZOOM_STEP)} />
      <Control label="Zoom in" icon={Plus} onClick={() => camera.zoomBy(ZOOM_STEP)} />
      <Control label="Show the whole plan" icon={Maximize} onClick={camera.fit} />
      <span className="graph-divider" />
      <Control
        label={down ? 'Lay out left to right' : 'Lay out top to bottom'}
        icon={down ? ArrowRight : ArrowDown}
        onClick={() => onTurn(down ? 'right' : 'down')}
      />
      {scene.graph.children.size > 0 && (
        <Control
          label={anyOpen ? 'Fold all groups' : 'Unfold all groups'}
          icon={anyOpen ? ChevronsDownUp : ChevronsUpDown}
          onClick={() => onFoldAll(anyOpen)}
        />
      )}
    </div>
  );
}
