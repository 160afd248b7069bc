//! Evidence that can be checked without the solver or the guesser that found it.

pub(crate) mod certificate;
pub(crate) mod smt;
pub(crate) mod walnut;
