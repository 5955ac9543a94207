# Merge request: validate and plan. Default branch: the same, then apply by hand. Schedule: drift.
#
# To set up in GitLab:
# 1. Build the two images of converge's Dockerfile, and push them under the names below.
# 2. Add these variables, each with its environment scope, so that the policies job gets none.
#    Clear "Expand variable reference" on each, or GitLab cuts a password at its $.
#      main/*      each controller's URL (ACI_URL, ...), not protected
#      main/plan   an account that cannot change the network, since any branch can use it
#      main/apply  an account that can, as PROTECTED variables
#      main/*      the model's !env secrets, as PROTECTED variables. A merge request needs none:
#                  its plan lists the secrets that it did not compare
# 3. Add a pipeline schedule on the default branch.
# 4. For the plan as a merge request note, add an access token (scope api) as
#    CONVERGE_GITLAB_TOKEN, with the scope */plan.

variables:
  JOB_IMAGE: $CI_REGISTRY_IMAGE/converge:latest
  POLICY_IMAGE: $CI_REGISTRY_IMAGE/converge-policies:latest

workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH

stages: [build, validate, plan, apply]

# Each fabric has its own jobs, environments and ledger. Renaming one starts a new ledger.
.each-fabric:
  image: $JOB_IMAGE
  parallel:
    matrix:
      - FABRIC: main
      # A further fabric names its model's paths in a settings file of its own:
      # - {FABRIC: dc2, CONVERGE_CONFIG: dc2.yaml}
  variables:
    CONVERGE_LEDGER_NAME: converge-$FABRIC
    CONVERGE_REPORTS: reports/$FABRIC
  environment:
    name: $FABRIC/plan
    action: verify
  artifacts:
    when: always
    access: developer
    paths: [reports]

# The only job that needs Go. It has no environment, and so no credentials.
policies:
  stage: build
  image: $POLICY_IMAGE
  rules:
    - exists: [policies/**/*]
  script:
    - converge policy build policies
  artifacts:
    paths: [policies/**/policy.wasm]

validate:
  extends: .each-fabric
  stage: validate
  rules:
    - if: $CI_PIPELINE_SOURCE != "schedule"
  script:
    - converge validate
  artifacts:
    reports:
      codequality: reports/$FABRIC/codequality.json

plan:
  extends: .each-fabric
  stage: plan
  rules:
    - if: $CI_PIPELINE_SOURCE != "schedule"
  script:
    - converge plan --out "plans/$FABRIC.json" --note
  artifacts:
    paths: [plans, reports]
    reports:
      terraform: reports/$FABRIC/widget.json
      codequality: reports/$FABRIC/codequality.json

# If the plan needs consent, open this job and run it with the variable CONVERGE_ALLOW
# set to what the plan prints after --allow, such as guard=traffic.
apply:
  extends: .each-fabric
  stage: apply
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $CI_PIPELINE_SOURCE != "schedule"
      when: manual
  allow_failure: false
  interruptible: false
  resource_group: $FABRIC
  environment:
    name: $FABRIC/apply
    action: start
  script:
    - converge apply --plan "plans/$FABRIC.json" --snapshot
  artifacts:
    expire_in: never
    reports:
      junit: reports/$FABRIC/junit.xml

# Fails if the network differs from the model.
drift:
  extends: .each-fabric
  stage: plan
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  resource_group: $FABRIC
  script:
    - converge plan --deep --detailed-exitcode
