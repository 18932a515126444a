//! Reads users' scripts and traces from files.

use crate::platform::File;
use crate::sim::{Listing, ListingKind, Result};

pub(crate) fn read_listing(file: &File, kind: ListingKind) -> Result<Listing> {
    let text = file.read_text(kind.longest())?;
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    Ok(Listing {
        name: file.stem(),
        kind,
        text,
    })
}
