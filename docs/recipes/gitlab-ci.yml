# Save it as .gitlab-ci.yml in a private project that holds the course and its submissions/.
# Set the CI/CD variable ROOKERY_GIT to the address that you install from.
default:
  image: rust:1.95 # it has GCC and Python too; add other toolchains in a before_script

install:
  stage: build
  script: cargo install --locked --root . --git "$ROOKERY_GIT" rookery-grader
  artifacts:
    paths: [bin/grader]

verify:
  stage: test
  script: bin/grader verify

grade:
  stage: test
  parallel: 4
  # Status 3 means a Judge Error. The results are still whole, and `merge` reports it again.
  script: >
    bin/grader grade --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --format json
    > "shard-$CI_NODE_INDEX.json" || [ $? = 3 ]
  artifacts:
    paths: [shard-*.json]

merge:
  stage: deploy
  script: bin/grader merge shard-*.json --report out
  artifacts:
    when: always
    paths: [out]
    reports:
      junit: out/junit.xml
