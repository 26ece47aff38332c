# shellcheck shell=bash
# For other scripts to source: each function installs what is missing, and says so.

# Where `trefoil-web` keeps its tools too.
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/trefoil

# Runs an installer when no other script is running one.
alone() {
    mkdir -p "$CACHE"
    flock --close "$CACHE" "$@"
}

# Debian's or Ubuntu's packages. On other systems it only names them.
need_packages() {
    local missing=() as_root=(env) package
    if ! command -v apt-get >/dev/null; then
        [[ $(uname) != Linux ]] || echo "This needs what Debian calls: $*"
        return
    fi
    for package; do
        [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo env)
    alone "${as_root[@]}" apt-get update -qq
    alone "${as_root[@]}" DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# What the cargo feature `gamepad` is built with.
need_headers() {
    need_packages libudev-dev pkg-config
}

# Mesa, and an X server whose mouse and keys a test can work.
need_desktop() {
    need_packages libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri libgles2 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0 \
        xauth xdotool xvfb
}

# `need_conda FOLDER NAME=VERSION...` puts conda-forge's packages, without their dependencies, in $CACHE/FOLDER.
need_conda() {
    local prefix=$CACHE/$1 package verb
    for package in "${@:2}"; do
        compgen -G "$prefix/conda-meta/${package/=/-}-*.json" >/dev/null && continue
        echo "Installing $package from conda-forge"
        [[ -d $prefix/conda-meta ]] && verb=install || verb=create
        alone micromamba "$verb" --yes --quiet --no-deps --channel conda-forge --prefix "$prefix" "$package"
    done
}

# `need_targets TARGET...` has rustup add them. Where it cannot, conda-forge's Rust goes on the PATH with them, so
# native builds that should share the system's crates come before this, or outside a subshell around it.
need_targets() {
    local version=1.96.0 packages
    rustup target add "$@" 2>/dev/null && return
    packages=(rust "rust-std-$(rustc --print host-tuple)" "${@/#/rust-std-}")
    need_conda "rust-$version" "${packages[@]/%/=$version}"
    PATH=$CACHE/rust-$version/bin:$PATH
}

# `need_program NAME VERSION` puts conda-forge's build on the PATH, unless the program is there already.
need_program() {
    command -v "$1" >/dev/null && return
    need_conda "$1-$2" "$1=$2"
    PATH=$CACHE/$1-$2/bin:$PATH
}

# `need_crate NAME VERSION` does the same for a program that only crates.io has. Optimising would cost more than it saves.
need_crate() {
    command -v "$1" >/dev/null && return
    [[ -x $CACHE/$1-$2/bin/$1 ]] || CARGO_PROFILE_DEV_DEBUG=false cargo install "$1@$2" --locked --debug --root "$CACHE/$1-$2"
    PATH=$CACHE/$1-$2/bin:$PATH
}

# The packages of an npm project, as its lock file has them.
need_node_modules() {
    command -v npm >/dev/null || need_packages npm
    # shellcheck disable=SC2016 # The inner shell expands it, so that a script which had to wait looks again.
    alone bash -c '[[ $0/node_modules/.package-lock.json -nt $0/package-lock.json ]] ||
        npm --prefix "$0" ci --no-audit --no-fund --ignore-scripts' "$1"
}
