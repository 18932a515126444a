//! All of steplab as one HTML file, with a link inside that it opens.

use super::link::Link;
use crate::platform::File;
use crate::sim::{Result, refuse};

const LARGEST_BYTES: usize = 64 << 20;
/// The first of these in `src/site/page.html` holds the link. A link is percent-encoded, so it has
/// no character that could end the element.
const LINK_OPENS: &str = r#"<script id="link" type="text/plain">"#;
const LINK_ENDS: &str = "</script>";

pub(super) fn is_page(file: &File) -> bool {
    const DOCTYPE: &str = "<!doctype html";
    // It leaves room for a byte order mark.
    let start = file.start(DOCTYPE.len() + 3).unwrap_or_default();
    let start = String::from_utf8_lossy(&start);
    start.to_lowercase().contains(DOCTYPE)
}

/// What stands before the link, the link, and what stands after it.
fn split(page: &str) -> Option<[&str; 3]> {
    let (before, rest) = page.split_at(page.find(LINK_OPENS)? + LINK_OPENS.len());
    let (link, after) = rest.split_at(rest.find(LINK_ENDS)?);
    Some([before, link, after])
}

pub(super) fn link_in(file: &File) -> Result<Link> {
    match split(&file.read_text(LARGEST_BYTES)?) {
        Some([_, link, _]) if !link.trim().is_empty() => Ok(Link(link.trim().to_owned())),
        _ => refuse!("{file}: this page holds no replay: only those from Save as page do"),
    }
}

/// A copy of `blank` that opens the link. Any link that it held before is left out.
pub(crate) fn with_link(blank: &File, link: &Link) -> Result<String> {
    if !blank.exists() {
        refuse!(
            "a page is made from {blank}, which is missing. It comes with steplab's download, and \
             `cargo web` builds it. Or use Save as page in a browser"
        );
    }
    let page = blank.read_text(LARGEST_BYTES)?;
    let Some([before, _, after]) = split(&page) else {
        refuse!("{blank} is not steplab's own page: get a new copy of it");
    };
    Ok([before, &link.0, after].concat())
}
