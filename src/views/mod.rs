//! All drawing, in three storeys: `widgets` know no lab, `labs` has a view of each, and `shell`
//! puts menus and panels round them.
//!
//! State comes in and requests go out: no view changes a lab or lets time pass.

pub(crate) mod labs;
pub(crate) mod options;
pub(crate) mod request;
pub(crate) mod shell;
pub(crate) mod widgets;
