// Clusters, containers and virtual machines.
import type { Family } from '../../core/rule.ts';

export const CLUSTERS: Family = {
  kind: 'cluster',
  rules: [
    {
      rule: 'kubernetes-delete',
      effect: 'It deletes cluster resources, and may take their data with them.',
      match: [
        'kubectl|oc|k delete !pod|pods|po|pod/*|job|jobs|job/*',
        'kubectl|oc|k delete --all|-A|--all-namespaces',
        'kubectl|oc|k apply --prune',
        'kubectl|oc|k replace --force',
      ],
      held: 'kubectl -n shop delete pvc data',
      passes: 'kubectl -n shop delete pod web-1',
    },
    {
      rule: 'release-uninstall',
      effect: 'It removes a release and everything that it installed.',
      match: ['helm uninstall|delete|del|un', 'flux|istioctl uninstall', 'nomad ... stop -purge', 'docker stack rm'],
      held: 'helm uninstall shop',
      passes: 'helm upgrade shop ./chart',
    },
    {
      rule: 'cluster-reset',
      effect: 'It takes a node out of service, or wipes it.',
      match: [
        'kubeadm|talosctl|microk8s|k0s reset',
        'k3s-uninstall.sh',
        'kubectl|oc drain',
        'docker swarm leave -f|--force',
      ],
      held: 'kubeadm reset -f',
      passes: 'kubeadm version',
    },
    {
      rule: 'volumes',
      effect: 'It deletes container volumes and their data.',
      match: [
        'docker|podman|nerdctl volume rm|remove|prune',
        'docker|podman|nerdctl system prune --volumes',
        'docker|podman|nerdctl compose down|rm -v|--volumes',
        'docker-compose|podman-compose|sail down|rm -v|--volumes',
        'podman system reset',
      ],
      held: 'docker compose down -v',
      passes: 'docker compose down',
    },
    {
      rule: 'machine-delete',
      effect: 'It deletes a virtual machine and its disk.',
      match: ['virsh undefine|vol-delete|vol-wipe', 'VBoxManage|vboxmanage unregistervm --delete', 'wsl --unregister'],
      held: 'wsl --unregister Ubuntu',
      passes: 'wsl --list',
    },
  ],
};
