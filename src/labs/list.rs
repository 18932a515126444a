//! The macro that generates `LabId` from the list of labs.

use super::LabId;
use crate::sim::{Lab, Named, label_for, stored_by_name};

/// A lab that is in the list of labs, and so has an id.
pub(crate) trait Listed: Lab {
    const ID: LabId;
}

/// Defines [`LabId`], with a variant for each line of the list.
macro_rules! list_of_labs {
    ($($id:ident => $lab:ty,)*) => {
        /// Identifies a lab. Files and the command line use the variant's name in lower case.
        #[derive(
            Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray,
        )]
        #[strum(serialize_all = "kebab-case")]
        pub(crate) enum LabId {
            $($id,)*
        }

        impl LabId {
            /// Creates an empty history for this lab.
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

    fn label(self) -> String {
        match self {
            Self::Exp => "eˣ".to_owned(),
            Self::Program => "Your code".to_owned(),
            _ => label_for(self.name()),
        }
    }
}

stored_by_name!(LabId);

impl Default for LabId {
    fn default() -> Self {
        Self::ALL[0]
    }
}
