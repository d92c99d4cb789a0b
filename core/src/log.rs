//! Logging to defmt, or to nothing.

/// Logs at debug level. The arguments are not evaluated without the `defmt` feature.
macro_rules! debug {
    ($($message:tt)*) => {
        #[cfg(feature = "defmt")]
        defmt::debug!($($message)*);
    };
}

pub(crate) use debug;
