//! What follows from the list of labs.

use super::LabId;
use crate::sim::{Lab, Named, stored_by_name};

/// A lab that stands in the list.
pub(crate) trait Listed: Lab {
    const ID: LabId;
}

/// Defines [`LabId`], with a variant for each line of the list.
macro_rules! list_of_labs {
    ($($id:ident => $lab:ty,)*) => {
        /// Which lab. Its name in files and on the command line is the variant's, in lower case.
        #[derive(
            Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray,
        )]
        #[strum(serialize_all = "kebab-case")]
        pub(crate) enum LabId {
            $($id,)*
        }

        impl LabId {
            /// A history of this lab in which nothing has happened yet.
            pub(crate) fn new_history(self, seed: u64) -> $crate::sim::History {
                match self {
                    $(Self::$id => {
                        $crate::sim::History::new(<$lab as $crate::sim::Lab>::new(seed))
                    })*
                }
            }

            pub(crate) fn profile(self) -> &'static $crate::sim::Profile {
                match self {
                    $(Self::$id => &<$lab as $crate::sim::Lab>::PROFILE,)*
                }
            }
        }

        $(impl Listed for $lab {
            const ID: LabId = LabId::$id;
        })*
    };
}
pub(super) use list_of_labs;

impl Named for LabId {
    const KIND: &'static str = "lab";
}

stored_by_name!(LabId);

impl Default for LabId {
    fn default() -> Self {
        Self::ALL[0]
    }
}
