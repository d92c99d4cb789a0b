//! The ratios as a bar chart.

const LABELS: f64 = 350.0;
const BARS: f64 = 380.0;
const ROW: usize = 22;

pub fn draw(bars: &[(String, f64)], level: &str) -> String {
    let scale = BARS / bars.iter().fold(1.0, |most, &(_, ratio)| ratio.max(most));
    let (width, height, even) = (LABELS + BARS + 50.0, ROW * (bars.len() + 3), LABELS + scale);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" font-size="12">
<rect width="100%" height="100%" fill="white"/>
<text x="10" y="22" font-weight="bold">Times as fast as the best contest-style solution, at level {level} (dashed: as fast)</text>
"##
    );
    for (row, (name, ratio)) in (2..).zip(bars) {
        let (y, end) = (ROW * row, LABELS + scale * ratio);
        svg += &format!(
            r##"<g transform="translate(0 {y})"><text x="10" y="12">{name}</text><path d="M{LABELS} 8H{end:.0}" stroke="#3572a5" stroke-width="15"/><text x="{end:.0}" dx="5" y="12">{ratio:.1}</text></g>
"##
        );
    }
    let (top, bottom) = (2 * ROW - 6, height - ROW);
    svg + &format!(
        "<path d=\"M{even:.0} {top}V{bottom}\" stroke=\"black\" stroke-dasharray=\"3\"/>\n</svg>\n"
    )
}
