version: "2"

run:
  # Both modules share this file, and may be linted side by side.
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - misspell
    - nolintlint
    - revive
    - unconvert
  exclusions:
    # Unchecked Close, Remove and printing.
    presets: [std-error-handling]
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      # Imports run one way: provider, crd, readiness, and then the leaves.
      rules:
        terraform:
          files: ["**/internal/**", "!**/internal/provider/**", "!**/internal/acctest/**"]
          deny:
            - pkg: github.com/hashicorp/terraform-
              desc: only provider and acctest know Terraform
            - pkg: terraform-provider-k8s/internal/provider
              desc: only main imports provider
        shipped:
          files: ["!$test", "!**/internal/acctest/**", "!**/tools/**"]
          deny:
            - pkg: terraform-provider-k8s/internal/acctest
              desc: only tests import acctest
            - {pkg: k8s.io/client-go/kubernetes, desc: it links hundreds of packages}
            - {pkg: k8s.io/client-go/discovery, desc: it links hundreds of packages}
            - {pkg: k8s.io/client-go/informers, desc: it links hundreds of packages}
            - {pkg: k8s.io/client-go/dynamic/dynamicinformer, desc: it links hundreds of packages}
            - {pkg: k8s.io/kubectl, desc: it links hundreds of packages}
            - {pkg: helm.sh, desc: it links hundreds of packages}
        readiness:
          files: ["**/internal/readiness/*.go"]
          deny:
            - pkg: terraform-provider-k8s/internal/readiness/crd
              desc: crd builds on readiness
        acctest:
          files: ["**/internal/acctest/**"]
          deny:
            - pkg: terraform-provider-k8s/internal/provider
              desc: the provider's own tests import acctest
        pure:
          files:
            - "**/internal/readiness/checks/**"
            - "**/internal/readiness/status/**"
            - "**/internal/readiness/hold/**"
            - "**/internal/readiness/report/**"
            - "**/internal/readiness/kube/**"
          deny:
            - {pkg: net$, desc: a pure package stays off the network}
            - {pkg: net/http, desc: a pure package stays off the network}
            - {pkg: k8s.io/client-go, desc: a pure package stays off the network}
            - {pkg: os/exec, desc: a pure package runs nothing}
        kube:
          list-mode: lax
          files: ["**/internal/readiness/kube/**"]
          deny: &engine
            - pkg: terraform-provider-k8s/internal/readiness
              desc: imports run one way, as in the architecture guide
          allow:
            - terraform-provider-k8s/internal/readiness/kube
        display:
          list-mode: lax
          files: ["**/internal/readiness/display/**"]
          deny: *engine
          allow:
            - terraform-provider-k8s/internal/readiness/display
        expr:
          list-mode: lax
          files: ["**/internal/readiness/expr/**"]
          deny: *engine
          allow:
            - terraform-provider-k8s/internal/readiness/expr
            - terraform-provider-k8s/internal/readiness/manifest
        manifest:
          list-mode: lax
          files: ["**/internal/readiness/manifest/**"]
          deny: *engine
          allow:
            - terraform-provider-k8s/internal/readiness/manifest
        helm:
          list-mode: lax
          files: ["**/internal/readiness/helm/**"]
          deny: *engine
          allow:
            - terraform-provider-k8s/internal/readiness/helm
            - terraform-provider-k8s/internal/readiness/manifest
        status:
          list-mode: lax
          files: ["**/internal/readiness/status/**"]
          deny: *engine
          allow:
            - terraform-provider-k8s/internal/readiness/status
            - terraform-provider-k8s/internal/readiness/kube
            - terraform-provider-k8s/internal/readiness/display
            - terraform-provider-k8s/internal/readiness/expr
            - terraform-provider-k8s/internal/readiness/manifest
            - terraform-provider-k8s/internal/readiness/helm
        hold:
          list-mode: lax
          files: ["**/internal/readiness/hold/**"]
          deny: *engine
          allow:
            - terraform-provider-k8s/internal/readiness/hold
            - terraform-provider-k8s/internal/readiness/kube
            - terraform-provider-k8s/internal/readiness/status
        checks:
          list-mode: lax
          files: ["**/internal/readiness/checks/**"]
          deny: *engine
          allow:
            - terraform-provider-k8s/internal/readiness/checks
            - terraform-provider-k8s/internal/readiness/kube
            - terraform-provider-k8s/internal/readiness/display
            - terraform-provider-k8s/internal/readiness/manifest
            - terraform-provider-k8s/internal/readiness/status
            - terraform-provider-k8s/internal/readiness/hold
        report:
          list-mode: lax
          files: ["**/internal/readiness/report/**"]
          deny: *engine
          allow:
            - terraform-provider-k8s/internal/readiness/report
            - terraform-provider-k8s/internal/readiness/kube
            - terraform-provider-k8s/internal/readiness/display
            - terraform-provider-k8s/internal/readiness/manifest
            - terraform-provider-k8s/internal/readiness/status
            - terraform-provider-k8s/internal/readiness/hold
            - terraform-provider-k8s/internal/readiness/checks
        cluster:
          list-mode: lax
          files: ["**/internal/readiness/cluster/**"]
          deny: *engine
          allow:
            - terraform-provider-k8s/internal/readiness/cluster
            - terraform-provider-k8s/internal/readiness/kube
        live:
          list-mode: lax
          files: ["**/internal/readiness/live/**"]
          deny: *engine
          allow:
            - terraform-provider-k8s/internal/readiness/live
            - terraform-provider-k8s/internal/readiness/kube
            - terraform-provider-k8s/internal/readiness/status
            - terraform-provider-k8s/internal/readiness/checks
            - terraform-provider-k8s/internal/readiness/cluster
        diagnose:
          list-mode: lax
          files: ["**/internal/readiness/diagnose/**"]
          deny: *engine
          allow:
            - terraform-provider-k8s/internal/readiness/diagnose
            - terraform-provider-k8s/internal/readiness/kube
            - terraform-provider-k8s/internal/readiness/display
            - terraform-provider-k8s/internal/readiness/status
            - terraform-provider-k8s/internal/readiness/report
            - terraform-provider-k8s/internal/readiness/cluster

formatters:
  enable: [gofmt, goimports]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
