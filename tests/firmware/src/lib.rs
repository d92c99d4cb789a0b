//! What the programs need from a board. QEMU provides it through semihosting.

#![no_std]

pub mod calls;
mod console;
mod logger;

pub use console::Console;
#[cfg(target_arch = "arm")]
pub use cortex_m_rt::entry;
#[cfg(target_arch = "riscv32")]
pub use riscv_rt::entry;

/// Ends QEMU, with status 0 or 1.
pub fn exit(success: bool) -> ! {
    semihosting::process::exit(i32::from(!success))
}

/// A static of its own for each use, which can be taken once.
#[macro_export]
macro_rules! fresh {
    ($type:ty) => {{
        static CELL: static_cell::ConstStaticCell<$type> =
            static_cell::ConstStaticCell::new(<$type>::new());
        CELL.try_take()?
    }};
}

/// Nothing defines this function, so a program in which a panic can be reached fails to link.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn a_panic_is_linked() -> !;
    }
    a_panic_is_linked()
}
