# shellcheck shell=bash
# Talks to the `uart` program, whose array starts as 10 20 30. Sourced by `run`.

STARTED="error: the device has just started"
DAMAGED="error: the line is damaged"
TOO_LONG="error: the line is too long"

# talks STEP...: starts the device. It sends each step that begins with ">", after expanding its
# escapes, and awaits any other as a reply. Last, it checks that the array is as it started.
talks() (
    local step reply
    rm -f "${scratch:?}"/{to,from}
    mkfifo "$scratch"/{to,from}
    timeout 120 qemu-system-arm -M mps2-an386 -display none -monitor none -serial stdio \
        -semihosting-config enable=on,target=native -kernel "target/$M4/release/uart" \
        <"$scratch/to" >"$scratch/from" 2>"$scratch/errors" &
    trap 'kill $! && wait' EXIT
    exec 3>"$scratch/to" 4<"$scratch/from"
    for step in ready "$@" "${UNCHANGED[@]}"; do
        if [[ $step == ">"* ]]; then
            printf %b "${step:1}" >&3
        elif ! IFS= read -r reply <&4 || [ "$reply" != "$step"$'\r' ]; then
            echo "awaited \"$step\", but got \"$reply\"" && cat "$scratch/errors" && return 1
        fi
    done
)
UNCHANGED=('>A 1 3 10\nA 1 3 11\nA 1 3 20\nA 1 3 21\nA 1 3 30\nA 1 3 31\n' 3 2 2 1 1 0)

# replies DESCRIPTION STEP...: as `talks`, once the first line is past.
replies() {
    expect "uart: $1" talks '>\n' "$STARTED" "${@:2}"
}

# repeated COUNT TEXT
repeated() {
    local count
    for ((count = 0; count < $1; count++)); do printf %s "$2"; done
}

check_uart_lines() {
    local byte
    expect "uart: a NUL at power-up" talks '>\x00M 1 3 5\n' "$DAMAGED"
    expect "uart: a line under way at power-up" talks '>1 1 3 5\n' "$STARTED"
    replies "LF, CR and CRLF" '>M 1 1 5\nA 1 3 15\rM 1 1 -5\r\nA 1 3 15\r\n' ok 3 ok 2
    replies "blank lines" '>\n\r\n \t\rA\t1 3 15\n' 2
    replies "backspace and DEL" '>A 1 3 35\b\b15\nM\x7fA 1 3 250\x7f\n' 2 1
    replies "backspace stops at the start of its line" '>A 1 3 15\n\b\x7fA 1 3 25\n' 2 1
    replies "XON and XOFF" '>\x13A 1 3 1\x115\r\x13\n\x11' 2
    for byte in 00 02 1a 1b 80 ff; do
        replies "noise $byte" ">M 1 3 1\\x${byte}5\\nA 1 3 15\\n" "$DAMAGED" 2
    done
    replies "noise alone" '>\xff\n' "$DAMAGED"
    replies "backspace does not mend noise" '>M 1 3 5\xff\b5\n\xff\x7fM 1 3 5\n' "$DAMAGED" "$DAMAGED"
    replies "the longest line" ">$(repeated 72 ' ')A 1 3 15\\n" 2
    replies "an overlong line" ">$(repeated 73 ' ')M 1 3 15\\n" "$TOO_LONG"
    replies "the tail of an overlong line" ">$(repeated 81 x)M 1 3 5\\n" "$TOO_LONG"
    replies "backspace does not mend an overlong line" ">M 1 3 5$(repeated 74 ' ')\\b\\b\\n" "$TOO_LONG"
    replies "two operations" '>M 1 3 5 M 1 3 5\n' \
        "error: line 1: a number is missing or surplus: this operation takes L R W, then a line end"
    replies "a whole input with a bad line" '>3 3\n10 20 30\n2 1 9 15\n2 1 3 15\n2 1 2 20\n' \
        "error: line 1: the operation is "{3,10}", but must be 1, 2, M or A" \
        "error: line 1: R is 9, but the array has 3 elements" 2 1
}

# In this build, \x01 is an overrun, and the main loop stalls from one \x05 to the next.
check_uart_losses() {
    replies "an overrun" '>M 1 3 1\x015\nA 1 3 15\n' "$DAMAGED" 2
    replies "an overrun takes a line end" '>M 1 3 5\x01M 1 3 5\nA 1 3 15\n' "$DAMAGED" 2
    replies "backspace does not mend an overrun" '>M 1 3 5\x01\b5\n' "$DAMAGED"

    # The queue takes 126 bytes. These leave room for 8, and the reply shows that it is free again.
    local fill
    fill=">\\x05$(repeated 109 '\n')A 1 3 15\\n"
    replies "a queue that is just full" "${fill}A 1 3 5\\n\\x13\\x11\\x05" 2 3
    replies "a full queue takes a digit" "${fill}M 1 3 155\\x05" 2 '>\nA 1 3 15\n' "$DAMAGED" 2
    replies "a full queue takes a line end" "${fill}M 1 3 15\\n\\x05" 2 '>M 1 3 5\nA 1 3 15\n' "$DAMAGED" 2
    replies "a full queue joins two lines" "${fill}M 1 3 15\\nM 1 3 2\\x05" 2 '>5\n' "$DAMAGED"
    replies "a full queue takes the start of a line" "${fill}A 1 3 5\\nx\\x05" 2 3 '>M 1 3 5\n' "$DAMAGED"
    replies "backspace does not mend a loss" "${fill}M 1 3 155\\x05" 2 '>\b\n' "$DAMAGED"
}

check_uart() {
    echo "a UART on the MPS2"
    cargo_for "$M4" clippy --bin uart -- -D warnings
    cargo_for "$M4" build --bin uart
    check_uart_lines
    cargo_for "$M4" clippy --bin uart --features faults -- -D warnings
    cargo_for "$M4" build --bin uart --features faults
    check_uart_losses
}
