# What a kubelet would do next with a pod, and when. The annotations are listed in stages.yaml.
def asked($key): .metadata.annotations["scenario.test/" + $key];
def container: if asked("init") then .status.initContainerStatuses[0] else .status.containerStatuses[0] end;
def exits($restarts): asked("exit-code") != null and $restarts < (asked("crashes") // "1e9" | tonumber);
def start($restarts): if exits($restarts) and asked("run-seconds") == null then "exit" else "run" end;

def step:
  container as $c | $c.state.waiting.reason as $waiting | .spec.containers[0].image as $image
  | if .metadata.deletionTimestamp then "delete"
    elif .status.phase == "Succeeded" or .status.phase == "Failed" or $waiting == "InvalidImageName" then "rest"
    elif $c == null then "create"
    elif $c.state.running then
      if exits($c.restartCount) then "exit"
      elif $c.ready then "rest"
      elif asked("ready-seconds") == "never" then "fail-probe"
      else "pass-probe" end
    elif $c.state.terminated then if $c.restartCount == 0 then start(1) else "back-off" end
    elif $waiting == "CrashLoopBackOff" then start($c.restartCount + 1)
    elif $image | test(" |^[^:]*[A-Z]") then "reject-image"
    elif $image | test("^[^/]*\\.invalid/") then if $waiting == "ErrImagePull" then "pull-back-off" else "pull" end
    elif asked("missing-secret") then if $waiting == "CreateContainerConfigError" then "rest" else "miss-secret" end
    else start(0) end;

# The first restart is immediate. Later ones back off from 10 s, doubling up to 5 minutes. A kubelet
# looks at a failing pod about every 12 s: until it does, the container is shown as terminated.
def delay:
  container as $c | $c.state.waiting.reason as $waiting
  | if step == "pass-probe" then asked("ready-seconds")
    elif step == "fail-probe" then 1
    elif $c.state.running then asked("run-seconds")
    elif step == "back-off" or $waiting == "ErrImagePull" or $waiting == "ImagePullBackOff" then 12
    elif $waiting == "CrashLoopBackOff" then ([10 * pow(2; $c.restartCount - 1), 300] | min) - 8
    else 1 end
  | "\(.)s";
