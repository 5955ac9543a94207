# A merge request is validated and planned. The default branch is too, and then waits for someone
# to start its apply job. A schedule looks for drift. This needs GitLab 17.1 or later.
#
# Add these CI/CD variables to the project, each with its environment scope. On every one,
# clear "Expand variable reference", or GitLab cuts a password at its $.
#
#   Scope       Protected  Variables
#   main/*      no         each controller's URL, such as ACI_URL
#   main/*      yes        the model's !env secrets. A merge request needs none
#   main/plan   no         an account that cannot change the network, since any branch can use it
#   main/apply  yes        an account that can
#   */plan      no         for the plan as a note: CONVERGE_GITLAB_TOKEN, with the scope api

variables:
  # `converge pin ARCHIVE` writes these three. The archive is in this project's package registry.
  ARCHIVE_VERSION: ""
  ARCHIVE_PLATFORM: ""
  ARCHIVE_SHA256: ""

default:
  # Any Linux image with curl and GNU coreutils will do.
  image: buildpack-deps:trixie-curl
  before_script:
    - |
      # Install the pinned converge.
      test -n "$ARCHIVE_SHA256" || { echo "No converge is pinned. Run converge pin ARCHIVE, and commit."; exit 1; }
      archive="converge_${ARCHIVE_VERSION}_$ARCHIVE_PLATFORM.tar.gz" release="$PWD/.converge/release"
      mkdir -p "$release"
      curl --fail --silent --show-error --location --retry 3 --output "$release/$archive" \
        --user "gitlab-ci-token:$CI_JOB_TOKEN" ${CI_SERVER_TLS_CA_FILE:+--cacert "$CI_SERVER_TLS_CA_FILE"} \
        "$CI_API_V4_URL/projects/$CI_PROJECT_ID/packages/generic/converge/$ARCHIVE_VERSION/$archive" ||
        { echo "Cannot download $archive. Upload it with the command that converge pin prints."; exit 1; }
      echo "$ARCHIVE_SHA256  $release/$archive" | sha256sum --check --quiet ||
        { echo "The $archive in the package registry is not the pinned one."; exit 1; }
      tar -xzf "$release/$archive" -C "$release"
      export PATH="$release:$PATH"

workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH

stages: [build, validate, plan, consent, apply, recover]

# Each fabric has its own jobs, environments and ledger. Renaming one starts a new ledger.
.each-fabric:
  parallel:
    matrix:
      - FABRIC: main
      # A further fabric names its model's paths in a settings file of its own:
      # - {FABRIC: dc2, CONVERGE_CONFIG: dc2.yaml}
  timeout: 30m
  variables:
    CONVERGE_LEDGER_NAME: converge-$FABRIC
    CONVERGE_REPORTS: reports/$FABRIC

.reads:
  extends: .each-fabric
  environment: {name: $FABRIC/plan, action: verify}
  artifacts: {when: always, access: developer, paths: [reports]}

.writes:
  extends: .each-fabric
  environment: {name: $FABRIC/apply, action: start}
  resource_group: $FABRIC
  interruptible: false
  # converge is stopped first, so that it can release its locks and write its record.
  timeout: 3h
  variables: {STOP_AFTER: 170m}
  artifacts:
    when: always
    access: developer
    expire_in: never
    paths: [reports]
    reports: {junit: reports/$FABRIC/junit.xml}

# A job that someone may start, and that no other job waits for.
.on-request:
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $CI_PIPELINE_SOURCE != "schedule"
      when: manual
      allow_failure: true

# This runs only if you have written policies of your own. It has no environment, and so no credentials.
policies:
  stage: build
  image: golang:1.26
  timeout: 30m
  rules:
    - exists: [policies/**/*]
  script:
    - converge policy build policies
  artifacts:
    paths: [policies/**/policy.wasm]

validate:
  extends: .reads
  stage: validate
  rules:
    - if: $CI_PIPELINE_SOURCE != "schedule"
  script:
    - converge validate
  artifacts:
    reports: {codequality: reports/$FABRIC/codequality.json}

plan:
  extends: .reads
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

# Fails if the network differs from the model.
drift:
  extends: .reads
  stage: plan
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  resource_group: $FABRIC
  timeout: 2h
  script:
    - converge plan --deep --detailed-exitcode

# If the plan needs consent, run this before apply. It covers what this plan shows, and nothing else.
consent:
  extends: [.each-fabric, .on-request]
  stage: consent
  manual_confirmation: Have you read what the plan needs consent for?
  script:
    - converge consent "plans/$FABRIC.json" --out "consented/$FABRIC.json"
  artifacts: {access: developer, paths: [consented]}

apply:
  extends: .writes
  stage: apply
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $CI_PIPELINE_SOURCE != "schedule"
      when: manual
  allow_failure: false
  script:
    - plan="consented/$FABRIC.json"; test -f "$plan" || plan="plans/$FABRIC.json"
    - status=0; timeout --foreground "$STOP_AFTER" converge apply --plan "$plan" --snapshot || status=$?
    - |
      # Say what to do after a failure.
      case $status in
      0) ;;
      4) echo "If the plan needs consent, run the consent job, and then retry this one."
         echo "If the ledger is locked by a job that has ended, run the unlock job."
         echo "If the plan no longer holds, a retry cannot work: run a new pipeline." ;;
      *) echo "To try again, run a new pipeline. To take back what was applied, run the undo job." ;;
      esac
    - test "$status" = 0 || exit "$status"

# Takes back the last apply of this pipeline's commit. If that needs consent, set UNDO_ALLOW, as in guard=live-traffic.
undo:
  extends: [.writes, .on-request]
  stage: recover
  needs: [{job: policies, optional: true}]
  environment: {action: access}
  manual_confirmation: Take back what this commit's apply changed in the network?
  script:
    - converge history --format json > .converge/history
    - run=$(sed -En "/\"undoes\":/d; s/^\{\"run\":([0-9]+),.*\"commit\":\"$CI_COMMIT_SHA\".*\"undoable\":true.*/\1/; T; p; q" .converge/history)
    - test -n "$run" || { echo "The ledger has no apply of this commit to take back."; exit 1; }
    - set -f; timeout --foreground "$STOP_AFTER" converge undo "$run" --auto-approve $(for each in ${UNDO_ALLOW:-}; do echo "--allow=$each"; done)

# Removes the lock that a killed job left. Its resource group makes it wait for a job that still runs.
unlock:
  extends: [.each-fabric, .on-request]
  stage: recover
  needs: []
  resource_group: $FABRIC
  manual_confirmation: Is nobody running converge apply outside the pipeline?
  script:
    - converge ledger unlock
