//! Saves steplab as a single HTML file, which opens a link that is embedded in it.

use super::link::Link;
use crate::platform::File;
use crate::sim::{Result, refuse};

const MAX_PAGE_BYTES: usize = 64 << 20;
/// The first such tag in `src/site/page.html` holds the link. A link is percent-encoded, so it
/// cannot contain a character that would close the element.
const LINK_START_TAG: &str = r#"<script id="link" type="text/plain">"#;
const LINK_END_TAG: &str = "</script>";

pub(super) fn is_page(file: &File) -> bool {
    const DOCTYPE: &str = "<!doctype html";
    // Read three more bytes, in case the file starts with a byte order mark.
    let start = file.start(DOCTYPE.len() + 3).unwrap_or_default();
    let start = String::from_utf8_lossy(&start);
    start.to_lowercase().contains(DOCTYPE)
}

/// Splits a page into the text before the link, the link, and the text after it.
fn split(page: &str) -> Option<[&str; 3]> {
    let (before, rest) = page.split_at(page.find(LINK_START_TAG)? + LINK_START_TAG.len());
    let (link, after) = rest.split_at(rest.find(LINK_END_TAG)?);
    Some([before, link, after])
}

pub(super) fn link_in(file: &File) -> Result<Link> {
    match split(&file.read_text(MAX_PAGE_BYTES)?) {
        Some([_, link, _]) if !link.trim().is_empty() => Ok(Link(link.trim().to_owned())),
        _ => {
            refuse!("{file}: this page holds no replay: only pages made with Save as page have one")
        }
    }
}

pub(crate) fn check_blank(blank: &File) -> Result {
    if !blank.exists() {
        refuse!(
            "a page is made from {blank}, which is missing. It comes with steplab's download, and \
             `cargo web` builds it. Or use Save as page in a browser"
        );
    }
    Ok(())
}

/// Returns a copy of the page `blank` that opens `link`. Any link already in the page is replaced.
pub(crate) fn with_link(blank: &File, link: &Link) -> Result<String> {
    check_blank(blank)?;
    let page = blank.read_text(MAX_PAGE_BYTES)?;
    let Some([before, _, after]) = split(&page) else {
        refuse!("{blank} is not steplab's own page: get a new copy of it");
    };
    Ok([before, &link.0, after].concat())
}
