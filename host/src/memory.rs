//! Storage for a structure, straight from the operating system.

use std::io;

use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;
/// Below this, faulting in small pages costs less than clearing one huge page.
const WORTH_A_HUGE_PAGE: usize = 256 << 10;

/// Maps `words` words into `home`, and touches none of them.
///
/// Unlike a `Vec`, a map is aligned, and failing to get one is no abort.
pub fn map(home: &mut Option<MmapMut>, words: usize) -> io::Result<&mut [u64]> {
    let bytes = 8 * words;
    let align = if bytes < WORTH_A_HUGE_PAGE { 64 } else { HUGE_PAGE };
    let map = home.insert(MmapMut::map_anon(bytes + 2 * align)?);
    let start = map.as_ptr().align_offset(align);
    #[cfg(target_os = "linux")]
    if align == HUGE_PAGE {
        let length = (bytes + HUGE_PAGE - WORTH_A_HUGE_PAGE) / HUGE_PAGE * HUGE_PAGE;
        // Only a hint: the map works without it.
        map.advise_range(memmap2::Advice::HugePage, start, length).ok();
    }
    Ok(bytemuck::cast_slice_mut(&mut map[start..][..bytes]))
}
