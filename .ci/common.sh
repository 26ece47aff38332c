# shellcheck shell=bash
# What each step starts with.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
source scripts/install.sh

# Every native build names the whole workspace and all its features. Any other choice builds most crates again.
EVERYTHING=(--locked --workspace --all-features)
need_headers

takes_all_cases() {
    [[ ${TREFOIL_ALL_CASES:-} == 1 ]]
}

# Prints every fourth argument, from one that the commit chooses; or all of them.
sample() {
    local index stride=4
    if takes_all_cases; then stride=1; fi
    for ((index = 16#$(git rev-parse --short=7 HEAD) % stride + 1; index <= $#; index += stride)); do
        echo "${!index}"
    done
}

# Clippy and rustdoc have a folder of their own, so that they need not wait for the tests' build.
lint_cargo() {
    CARGO_TARGET_DIR=target/lint cargo "$@"
}

# Into target/lint/doc.
build_api_docs() {
    RUSTDOCFLAGS="-D warnings" lint_cargo doc "${EVERYTHING[@]}" --lib --no-deps
}

# `cargo site` and `cargo web`, as target/debug/trefoil-site and trefoil-web. Naming a test gives them its crates.
build_web_tools() {
    need_node_modules web
    cargo build "${EVERYTHING[@]}" --bin trefoil-site --bin trefoil-web --test tool
}

# Runs a command with a Rust that can build for the web.
for_the_web() (
    need_targets wasm32-unknown-unknown
    "$@"
)

# The site and the browser tests, built once in a run however many browsers there are. Arguments go to `cargo site`.
build_site() (
    mkdir -p target/ci
    exec 9>target/ci/site.lock
    flock 9
    [[ $(cat target/ci/site.run 2>/dev/null) != "${RUN:=$$}" ]] || exit 0
    build_web_tools
    build_api_docs
    for_the_web target/debug/trefoil-site --no-serve --with-tests --api target/lint/doc --out target/site/gallery "$@"
    npm --prefix web run --silent bundle-tests
    echo "$RUN" >target/ci/site.run
)

# `check_browser NAME [WRAPPER...]` runs the browser tests and the picture cases.
check_browser() {
    local status=0 tests
    export TREFOIL_BROWSER=$1
    if takes_all_cases; then
        build_site
    else
        # Optimising takes longer than a sample of cases does, so only a release is tested on what users get.
        mapfile -t demos < <(basename -a demos/src/bin/*)
        mapfile -t demos < <(echo cube && sample "${demos[@]}")
        export TREFOIL_DEMOS=${demos[*]}
        build_site --debug "${demos[@]}"
    fi
    mapfile -t tests < <(sample web/build/*.test.js)
    "${@:2}" node --test --test-concurrency=1 --test-reporter=spec "${tests[@]}" || status=$?
    "${@:2}" cargo test "${EVERYTHING[@]}" --test tool -- --ignored platforms::in_a_browser
    return "$status"
}

need_chromium() {
    need_desktop
    [[ -n ${CHROMIUM:-} ]] || command -v chromium chromium-browser google-chrome >/dev/null || need_packages chromium
}
