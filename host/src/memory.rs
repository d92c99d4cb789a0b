//! Storage for a structure, straight from the operating system.

use std::io;

use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

/// Maps `words` words into `home`, and touches none of them. Huge pages, which save many faults,
/// cover as much as they can without taking more than `allowance` bytes.
///
/// Unlike a `Vec`, a map is aligned, and failing to get one is no abort.
pub fn map(home: &mut Option<MmapMut>, words: usize, allowance: usize) -> io::Result<&mut [u64]> {
    let bytes = 8 * words;
    let huge = bytes.div_ceil(HUGE_PAGE).min(allowance / HUGE_PAGE) * HUGE_PAGE;
    let align = if huge > 0 { HUGE_PAGE } else { 64 };
    let map = home.insert(MmapMut::map_anon(bytes.max(huge) + align)?);
    let start = map.as_ptr().align_offset(align);
    // Only a hint: the map works without it.
    #[cfg(target_os = "linux")]
    map.advise_range(memmap2::Advice::HugePage, start, huge).ok();
    Ok(bytemuck::cast_slice_mut(&mut map[start..][..bytes]))
}
