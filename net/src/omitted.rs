//! Finding out that a game has left a method of [`Game`](crate::Game) to its default.
//!
//! Rust cannot ask whether a method is overridden, and a flag in the trait would be wrong for every
//! game that does not know of it. So the default leaves a note, which its caller reads.

use std::any::type_name;
use std::cell::Cell;

thread_local! {
    /// The game whose default ran last. One that only holds such a game has omitted nothing.
    static OMITTED_BY: Cell<Option<&'static str>> = const { Cell::new(None) };
}

/// The body of a default method.
pub(crate) fn note<G: ?Sized>() {
    OMITTED_BY.set(Some(type_name::<G>()));
}

/// Calls a method of `game`, and returns whether it was the default.
pub(crate) fn is_omitted<G>(game: &mut G, method: impl FnOnce(&mut G)) -> bool {
    OMITTED_BY.set(None);
    method(game);
    OMITTED_BY.take() == Some(type_name::<G>())
}
