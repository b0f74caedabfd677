//! Deltas: only the fields that differ from a snapshot which the client is known to have.
//!
//! The baseline is the last snapshot acknowledged, not the last one sent. So every packet stands
//! alone, and a lost one is never sent again: the next says the same, and is newer.

use super::snapshot::{Key, Record, World};

/// How many tics a snapshot may serve as a baseline, and so how long a client keeps it.
pub const BASELINE_LIFE: u32 = 128;

/// Appends one record to a packet: a count of fields, a bit for each, and those that changed.
/// A record that is gone has no fields.
pub fn write(out: &mut Vec<u8>, key: Key, record: Option<&Record>, baseline: &World) {
    let (old, new) = (encode(baseline.get(&key)), encode(record));
    let count = fields(&new).count();
    out.extend(crate::wire::encode(&(key, count)));
    let mask_at = out.len();
    out.resize(mask_at + count.div_ceil(8), 0);
    let mut old_fields = fields(&old);
    for (index, field) in fields(&new).enumerate() {
        if old_fields.next() != Some(field) {
            out[mask_at + index / 8] |= 1 << (index % 8);
            out.extend(field);
        }
    }
}

/// Takes one record from the front of `bytes`.
pub fn read(bytes: &mut &[u8], baseline: &World) -> Option<(Key, Option<Record>)> {
    let ((key, count), rest): ((Key, usize), _) = postcard::take_from_bytes(bytes).ok()?;
    let (mask, mut rest) = rest.split_at_checked(count.div_ceil(8))?;
    let (old, mut new) = (encode(baseline.get(&key)), Vec::new());
    let mut old_fields = fields(&old);
    for index in 0..count {
        let mut field = old_fields.next();
        if mask[index / 8] >> (index % 8) & 1 == 1 {
            field = fields(rest).next();
            rest = &rest[field?.len()..];
        }
        new.extend(field?);
    }
    *bytes = rest;
    Some((key, if count == 0 { None } else { Some(postcard::from_bytes(&new).ok()?) }))
}

pub fn apply(world: &mut World, key: Key, record: Option<Record>) {
    match record {
        Some(record) => world.insert(key, record),
        None => world.remove(&key),
    };
}

fn encode(record: Option<&Record>) -> Vec<u8> {
    let mut bytes = record.map(crate::wire::encode).unwrap_or_default();
    if bytes.last().is_some_and(|last| !ends_field(last)) {
        bytes.push(0);
    }
    bytes
}

/// Postcard writes each number as a varint, so any record splits into fields with no schema.
fn fields(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(ends_field)
}

fn ends_field(byte: &u8) -> bool {
    byte & 0x80 == 0
}
