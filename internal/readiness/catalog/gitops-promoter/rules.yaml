# GitOps Promoter: https://github.com/argoproj-labs/gitops-promoter
#
# Ready means only that a reconciliation had no error. A ChangeTransferPolicy is ready when its active branch has the
# proposed commit and passes its checks. Limit: a commit that the controller has not fetched yet is not waited for.
group: promoter.argoproj.io
kinds: [ChangeTransferPolicy]
source:
  repository: github.com/argoproj-labs/gitops-promoter
  commit: 7456cfed1319
  function: >-
    internal/controller/changetransferpolicy_controller.go calculateStatus, createOrUpdatePullRequest, mergePullRequests
workloads: none
states:
  - state: progressing
    when: condition('Ready').message.contains('check if your hydrator is running')
    message: "'it waits for the hydrator to create a proposed branch: ' + condition('Ready').message"
  # The repository, provider or Secret that it names may be created a moment later.
  - state: failing
    when: condition('Ready').status == 'False'
    longWindow: true
  - state: progressing
    when: condition('Ready').?status.orValue('') != 'True'
    message: "condition('Ready').?message.orValue('it has not been reconciled yet')"
  # During a promotion only the proposed commit's checks count, since it may repair the active one.
  - state: failing
    when: >-
      (status.proposed.dry.sha == status.active.?dry.?sha.orValue('') ? status.active : status.proposed)
      .commitStatuses.exists(c, c.phase == 'failure')
    message: >-
      'these checks failed: ' +
      (status.proposed.dry.sha == status.active.?dry.?sha.orValue('') ? status.active : status.proposed)
      .commitStatuses.filter(c, c.phase == 'failure').map(c, c.key).join(', ')
    longWindow: true
  - state: progressing
    when: >-
      status.proposed.dry.sha != status.?active.?dry.?sha.orValue('') &&
      status.proposed.commitStatuses.exists(c, c.phase != 'success')
    message: >-
      'its promotion waits for these checks: ' +
      status.proposed.commitStatuses.filter(c, c.phase != 'success').map(c, c.key).join(', ')
  - state: progressing
    when: status.proposed.dry.sha != status.?active.?dry.?sha.orValue('')
    message: >-
      'commit ' + status.proposed.dry.sha + ' waits to be merged' + (spec.?autoMerge.orValue(true) ? '' : ' by hand')
  - state: progressing
    when: status.active.commitStatuses.exists(c, c.phase != 'success')
    message: >-
      'its active commit waits for these checks: ' +
      status.active.commitStatuses.filter(c, c.phase != 'success').map(c, c.key).join(', ')
  - state: ready
    when: status.proposed.dry.sha == status.active.dry.sha
    message: "'its active branch has the proposed commit'"
---
# A PromotionStrategy copies the status of one ChangeTransferPolicy for each environment, and is read in the same way.
group: promoter.argoproj.io
kinds: [PromotionStrategy]
source:
  repository: github.com/argoproj-labs/gitops-promoter
  commit: 7456cfed1319
  function: >-
    internal/controller/promotionstrategy_controller.go calculateStatus
workloads: none
states:
  - state: progressing
    when: condition('Ready').message.contains('check if your hydrator is running')
    message: "'it waits for the hydrator to create a proposed branch: ' + condition('Ready').message"
  # The repository, provider or Secret that it names may be created a moment later.
  - state: failing
    when: condition('Ready').status == 'False'
    longWindow: true
  - state: progressing
    when: condition('Ready').?status.orValue('') != 'True'
    message: "condition('Ready').?message.orValue('it has not been reconciled yet')"
  - state: failing
    when: >-
      status.environments.exists(e,
      (e.proposed.dry.sha == e.active.?dry.?sha.orValue('') ? e.active : e.proposed)
      .commitStatuses.exists(c, c.phase == 'failure'))
    message: >-
      'these checks failed: ' + status.environments.map(e,
      (e.proposed.dry.sha == e.active.?dry.?sha.orValue('') ? e.active : e.proposed).?commitStatuses.orValue([])
      .filter(c, c.phase == 'failure').map(c, c.key + ' in ' + e.branch).join(', ')).filter(m, m != '').join(', ')
    longWindow: true
  - state: progressing
    when: status.environments.exists(e, e.proposed.dry.sha != e.?active.?dry.?sha.orValue(''))
    message: >-
      'it is still promoting to ' + status.environments
      .filter(e, e.?proposed.?dry.?sha.orValue('') != e.?active.?dry.?sha.orValue('')).map(e, e.branch).join(', ')
  - state: progressing
    when: status.environments.exists(e, e.active.commitStatuses.exists(c, c.phase != 'success'))
    message: >-
      'it waits for these checks: ' + status.environments.map(e, e.active.?commitStatuses.orValue([])
      .filter(c, c.phase != 'success').map(c, c.key + ' in ' + e.branch).join(', ')).filter(m, m != '').join(', ')
  # Environments are hydrated one by one. A commit that changes nothing in one of them is recorded only in a Git note.
  - state: progressing
    when: >-
      cel.bind(commits, status.environments.map(e, e.proposed.?note.?drySha.orValue(e.proposed.dry.sha)),
      commits.exists(commit, commit != commits[0]))
    message: "'its environments have not all been hydrated from the same commit yet'"
  - state: ready
    when: size(status.environments) > 0 && status.environments.all(e, e.proposed.dry.sha == e.active.dry.sha)
    message: "'every environment has its proposed commit'"
---
# A CommitStatus is ready when it has been sent to the provider and reports success. Promotions read the phase in its spec.
group: promoter.argoproj.io
kinds: [CommitStatus]
source:
  repository: github.com/argoproj-labs/gitops-promoter
  commit: 7456cfed1319
  function: >-
    internal/controller/commitstatus_controller.go Reconcile
workloads: none
states:
  # The repository, provider or Secret that it names may be created a moment later.
  - state: failing
    when: condition('Ready').status == 'False'
    longWindow: true
  # Whatever runs the check may report another result for the same commit.
  - state: failing
    when: spec.phase == 'failure'
    message: "'its check failed: ' + spec.description"
    longWindow: true
  - state: ready
    when: condition('Ready').status == 'True' && spec.phase == 'success'
---
# An ArgoCDCommitStatus is ready when every Application that it selects is synced and healthy.
group: promoter.argoproj.io
kinds: [ArgoCDCommitStatus]
source:
  repository: github.com/argoproj-labs/gitops-promoter
  commit: 7456cfed1319
  function: >-
    internal/controller/argocdcommitstatus_controller.go groupArgoCDApplicationsWithPhase, calculateApplicationPhase
workloads: none
states:
  # The repository, provider or Secret that it names may be created a moment later.
  - state: failing
    when: condition('Ready').status == 'False'
    longWindow: true
  - state: failing
    when: status.applicationsSelected.exists(a, a.phase == 'failure')
    message: >-
      'these Applications are degraded: ' + status.applicationsSelected.filter(a, a.phase == 'failure').map(a, a.name).join(', ')
    longWindow: true
  - state: progressing
    when: status.applicationsSelected.exists(a, a.phase != 'success')
    message: >-
      'these Applications are not synced and healthy yet: ' +
      status.applicationsSelected.filter(a, a.phase != 'success').map(a, a.name).join(', ')
  - state: ready
    when: condition('Ready').status == 'True' && size(status.applicationsSelected) > 0
    message: "'every Application that it selects is synced and healthy'"
  - state: progressing
    when: condition('Ready').status == 'True'
    message: "'it selects no Application yet'"
---
# These run a check for each environment, and are ready when all have passed. A WebRequestCommitStatus that makes one
# request for the whole strategy lists the results in another place.
group: promoter.argoproj.io
kinds: [GitCommitStatus, TimedCommitStatus, WebRequestCommitStatus]
source:
  repository: github.com/argoproj-labs/gitops-promoter
  commit: 7456cfed1319
  function: >-
    internal/controller/{git,timed,webrequest}commitstatus_controller.go Reconcile
workloads: none
states:
  # The repository, provider or Secret that it names may be created a moment later.
  - state: failing
    when: condition('Ready').status == 'False'
    longWindow: true
  - state: failing
    when: >-
      status.environments.exists(e, e.phase == 'failure') ||
      status.promotionStrategyContext.phasePerBranch.exists(e, e.phase == 'failure')
    message: >-
      'its check failed in ' + (status.?environments.orValue([]) + status.?promotionStrategyContext.?phasePerBranch.orValue([]))
      .filter(e, e.phase == 'failure').map(e, e.branch).join(', ')
    longWindow: true
  - state: progressing
    when: >-
      status.environments.exists(e, e.phase != 'success') ||
      status.promotionStrategyContext.phasePerBranch.exists(e, e.phase != 'success')
    message: >-
      'its check is pending in ' + (status.?environments.orValue([]) + status.?promotionStrategyContext.?phasePerBranch.orValue([]))
      .filter(e, e.phase != 'success').map(e, e.branch).join(', ')
  # A TimedCommitStatus leaves out each environment that has no active commit yet.
  - state: progressing
    when: kind == 'TimedCommitStatus' && size(status.?environments.orValue([])) < size(spec.environments)
    message: "'some of its environments have no active commit yet'"
  - state: ready
    when: >-
      condition('Ready').status == 'True' &&
      (size(status.environments) > 0 || size(status.promotionStrategyContext.phasePerBranch) > 0)
    message: "'its check has passed in every environment'"
  # The other two list every environment that names their key. A check is often created before any does.
  - state: ready
    when: condition('Ready').status == 'True' && kind != 'TimedCommitStatus'
    message: "'it has no environment to check'"
    warning: "'no environment of its PromotionStrategy names its key, so it checks nothing'"
---
# A PullRequest is ready when the provider has it in the state that its spec asks for. The controller deletes a
# PullRequest that has been merged or closed.
group: promoter.argoproj.io
kinds: [PullRequest]
source:
  repository: github.com/argoproj-labs/gitops-promoter
  commit: 7456cfed1319
  function: >-
    internal/controller/pullrequest_controller.go syncStateFromProvider, handleStateTransitions
workloads: none
states:
  # The repository, provider or Secret that it names may be created a moment later.
  - state: failing
    when: condition('Ready').status == 'False'
    longWindow: true
  - state: ready
    when: condition('Ready').status == 'True' && status.state == spec.?state.orValue('open')
---
# These are configuration. A ScheduledCommitStatus is pending whenever its window is closed, which is not waited for.
group: promoter.argoproj.io
kinds: [GitRepository, ScmProvider, ClusterScmProvider, ScheduledCommitStatus]
source:
  repository: github.com/argoproj-labs/gitops-promoter
  commit: 7456cfed1319
  function: >-
    internal/utils/utils.go HandleReconciliationResult
workloads: none
states:
  # The repository, provider or Secret that it names may be created a moment later.
  - state: failing
    when: condition('Ready').status == 'False'
    longWindow: true
  - state: ready
    when: condition('Ready').status == 'True'
