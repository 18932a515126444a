//! Reads users' scripts and traces from files.

use std::path::Path;

use super::files;
use crate::sim::{Listing, ListingKind, Result};

pub(crate) fn read_listing(path: &Path, kind: ListingKind) -> Result<Listing> {
    let text = files::read_text(path, kind.longest())?;
    Ok(Listing {
        name: path.file_stem().unwrap_or_default().display().to_string(),
        kind,
        text: text.replace("\r\n", "\n").replace('\r', "\n"),
    })
}
