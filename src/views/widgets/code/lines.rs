//! Finds lines in a long text without splitting all of it, which would slow every frame.

/// Counting the newlines in a whole block is much faster than iterating over its lines.
const BLOCK_BYTES: usize = 4_096;

fn line_ends(bytes: &[u8]) -> usize {
    bytes.iter().map(|&byte| usize::from(byte == b'\n')).sum()
}

/// The same as `text.lines().count()`.
pub(super) fn line_count(text: &str) -> usize {
    let has_open_line = !text.is_empty() && !text.ends_with('\n');
    line_ends(text.as_bytes()) + usize::from(has_open_line)
}

/// The same as `text.lines().skip(first)`.
pub(super) fn lines_from(text: &str, first: usize) -> impl Iterator<Item = &str> {
    let mut rest = text;
    let mut to_skip = first;
    while rest.len() > BLOCK_BYTES {
        let (block, after) = rest.split_at(rest.floor_char_boundary(BLOCK_BYTES));
        let ends = line_ends(block.as_bytes());
        if ends >= to_skip {
            break;
        }
        to_skip -= ends;
        rest = after;
    }
    rest.lines().skip(to_skip)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_match_str_lines() {
        let mixed: String = (0..300)
            .map(|line| "é".repeat(line * line % 5_000) + "\r\n")
            .collect();
        for text in ["", "\n", "a", "a\n\nb", &"\n".repeat(9_000), &mixed] {
            assert_eq!(line_count(text), text.lines().count());
            for first in [0, 1, 2, 71, 299, 300, 4_096, 4_097, 8_999, 9_000] {
                assert!(
                    lines_from(text, first).eq(text.lines().skip(first)),
                    "{first}"
                );
            }
        }
    }
}
