#!/usr/bin/env bash
# Applies examples/demo with the provider in the directory $1, under "cluster run". It exits 0
# only if the good release passes and the crashing one is stopped for the right reason.
set -euo pipefail

provider_dir=$(cd "$1" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R "$(dirname "$0")/../examples/demo/." "$work"
cd "$work"

cat >terraformrc <<RC
provider_installation {
  filesystem_mirror { path = "$work/mirror" }
}
RC
plugin_dir=mirror/terraform.local/readiness/k8s/0.0.1/$(go env GOOS)_$(go env GOARCH)
mkdir -p "$plugin_dir"
cp "$provider_dir/terraform-provider-k8s" "$plugin_dir"
export TF_CLI_CONFIG_FILE=$work/terraformrc TF_VAR_kubeconfig=$K8S_TEST_KUBECONFIG TF_IN_AUTOMATION=1 TF_INPUT=0
export KUBECACHEDIR=$work/cache KUBE_SUMMARY_FILE=$work/summary.md

say() { printf '\n==> %s\n\n' "$1"; }
fail() {
  say "The demo failed: $1" >&2
  exit 1
}

# Planning apart keeps pages of manifest out of what is shown.
release() {
  "$TF_ACC_TERRAFORM_PATH" plan -var "release=$1" -out plan >/dev/null || fail "the plan did not succeed."
  "$TF_ACC_TERRAFORM_PATH" apply -no-color plan 2>&1 | tee apply.log
}

"$TF_ACC_TERRAFORM_PATH" init >/dev/null

say "A CRD and a good release: both gates should pass."
release good || fail "the good release did not pass."

say "A release that crashes: its gate should stop the apply, in about a minute."
if release crashing; then
  fail "the crashing release passed."
fi
for evidence in "Deployment shop/web is failing" "code 3" "FATAL: DATABASE_URL is not set"; do
  grep -qF "$evidence" apply.log || fail "the error does not say \"$evidence\"."
done

say "As intended: the good release passed, and the crashing one was stopped with its cause. A CI job would show:"
cat "$KUBE_SUMMARY_FILE"
