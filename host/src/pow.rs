//! The progress bar's one call into the C maths library, answered here instead.
//!
//! Otherwise every run would load that library, and solving would start later and take half a
//! megabyte more.

#[expect(unsafe_code, reason = "defines a C symbol")]
// SAFETY: this has the signature and the meaning of C's `pow`, so any caller of that is served.
#[unsafe(no_mangle)]
extern "C" fn pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}
