# shellcheck shell=bash
# Follows the Firmware steps of core/README.md in a new crate, for the micro:bit. Sourced by `run`.

# firmware_section: the text, without the indent of its list.
firmware_section() {
    sed -n '/^## Firmware/,/^## /s/^\(   \)\?//p' "$checkout/core/README.md"
}

# blocks LANGUAGE
blocks() {
    firmware_section | sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}"
}

# What the steps start from: a crate that builds for the board, with a logger, and with the panic
# handler that does not link.
new_board_crate() {
    cargo new -q --vcs none "$1"
    cd "$1" || exit
    cargo add -q cortex-m-rt@0.7 semihosting@0.1
    cp "$checkout"/tests/firmware/{src/{lib,calls,console,logger}.rs,memory/"$target"/memory.x} src
    mkdir .cargo
    cat >.cargo/config.toml <<TOML
[build]
target = "$target"
[target.$target]
rustflags = "$("$checkout/tests/firmware/sysroot" "$target") -Lsrc -Clink-arg=-Tlink.x"
TOML
    cat >src/main.rs <<'RUST'
#![no_std]
#![no_main]

mod recipe;
mod steps;

use core::hint::black_box;

use board::{Console, entry, exit};

#[entry]
fn main() -> ! {
    steps::solve(Console::input(), Console::output());

    let mut queue = heapless::spsc::Queue::<u8, 8>::new();
    recipe::receive(black_box(None), &mut queue.split().0);
    let heights = &mut rangekit_core::Heights::<i32, 8>::new();
    let mut line = black_box(recipe::Line::FIRST);
    exit(line.feed(black_box(b'\n'), heights, &mut Console::output()).is_ok())
}
RUST
}

follow_steps() (
    local script
    ln -s "$checkout" "${scratch:?}/rangekit"
    new_board_crate "$scratch/board"
    blocks rust,ignore >src/steps.rs
    blocks rust | sed '/^fn main/,$d' >src/recipe.rs
    blocks toml >>Cargo.toml
    script=$(firmware_section | grep -oP 'Pass .\K-T[a-z.]+')
    sed -i "s/-Tlink.x/& -Clink-arg=$script/" .cargo/config.toml
    unset DEFMT_LOG
    CARGO_TERM_QUIET=true bash -ec "$(blocks sh)"
)

check_readme() {
    local target=thumbv6m-none-eabi checkout
    checkout=$(realpath ../..)
    echo "the README's steps"
    follow_steps
    expect "the README's program answers" diff <(printf '2\nerror: the device has just started\r\n') \
        <(printf '3 1\n10 20 30\nA 1 3 15\n' | qemu $target board)
    expect "the README's program logs" logged $target board "DEBUG text: 3 elements, 1 operations
INFO  3 levels: Ok(())"
    expect "the README's profile is the one that is measured" \
        diff <(blocks toml | sort) <(sed -n '/^\[profile.release/,$p' Cargo.toml | sort)
    expect "the README calls no take, which links a panic" \
        test "$(grep -cF '.take()' "$checkout/core/README.md")" = 0
}
