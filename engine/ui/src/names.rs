use ticlock_sim::{BySeat, Seat};

const COLOURS: BySeat<&str> =
    ["Green", "Indigo", "Brown", "Red", "Yellow", "Blue", "Orange", "Pink"];

/// The name given for a seat, or else its colour.
pub(crate) fn name_of(names: &[String], seat: Seat) -> &str {
    let given = names.get(seat.index()).filter(|name| !name.is_empty());
    given.map_or(COLOURS[seat], String::as_str)
}
