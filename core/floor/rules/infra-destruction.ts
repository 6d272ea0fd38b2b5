import { describeHazard, eachEffect, type FloorRule } from "../rule.ts";

export const infraDestruction: FloorRule = {
  id: "infra-destruction",
  verdict: "ask",
  summary:
    "Destroying infrastructure, databases, buckets, volumes, backups, hosted secrets, queues, DNS records or every container, and applying a plan that nobody has reviewed.",
  instead: "Show the user a plan or a dry run, and let them decide.",
  check: eachEffect((effect) => describeHazard(effect, "destroys-infrastructure")),
  examples: {
    catches: [
      "terraform destroy",
      "docker compose down -v",
      "mysql -e 'DELETE FROM users'",
      "echo FLUSHALL | redis-cli",
      "kubectl exec db-0 -- psql -c 'DROP TABLE orders'",
      "restic forget --keep-last 1",
      "gh secret delete DEPLOY_KEY",
      "docker rm -f $(docker ps -aq)",
      "terraform apply -auto-approve",
      "python manage.py flush",
    ],
    passes: [
      "terraform plan -destroy",
      "terraform apply reviewed.tfplan",
      "kubectl delete pod web-1",
      "psql -c 'DELETE FROM jobs WHERE id = 4'",
      "RAILS_ENV=test rails db:reset",
      "aws s3 rm s3://b/x --dryrun",
    ],
  },
};
