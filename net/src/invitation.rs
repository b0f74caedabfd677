//! One line that is all it takes to join a private match.

use std::fmt;
use std::net::SocketAddr;
use std::str::FromStr;

use data_encoding::BASE32_DNSSEC;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::address::{PublicKey, private_address};
use crate::{PROTOCOL_VERSION, wire};

const SCHEME: &str = "ticlock:";
/// Mail programs fold long lines, so a link may come in this many pieces.
const MAX_PIECES: usize = 8;
pub(crate) const MAX_ADDRESSES: usize = 8;

/// What every member of a private match knows.
pub(crate) type Secret = [u8; 16];

/// Where a member of a private match is, its public key, and the secret that lets a guest in.
///
/// It is written `ticlock://…` in letters and digits alone, which no shell or chat program changes.
#[derive(Clone, PartialEq, Eq)]
pub struct Invitation(pub(crate) Terms);

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub key: PublicKey,
    /// That of the member's private address.
    pub port: u16,
    pub secret: Secret,
    pub addresses: Vec<SocketAddr>,
}

/// Why some text is not an [`Invitation`].
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum BadInvitation {
    /// There is no link in it.
    #[error("that is not an invitation, which starts with ticlock://")]
    NotALink,
    /// Some of it is missing or changed.
    #[error("the invitation is cut short or has a mistake in it; copy the whole line again")]
    Damaged,
    /// It was made by a release with this protocol version.
    #[error(
        "the invitation is for protocol version {0} and this program speaks version {PROTOCOL_VERSION}; use the same release on both machines"
    )]
    OtherVersion(u8),
}

impl Invitation {
    /// Where a guest tries to reach the member. There is at least one.
    pub fn addresses(&self) -> &[SocketAddr] {
        &self.0.addresses
    }

    pub(crate) fn member(&self) -> SocketAddr {
        private_address(&self.0.key, self.0.port)
    }

    fn decode(code: &str) -> Result<Invitation, BadInvitation> {
        let bytes = BASE32_DNSSEC.decode(code.as_bytes()).or(Err(BadInvitation::Damaged))?;
        let version = bytes.first().filter(|_| wire::is_sealed(&[], &bytes));
        match *version.ok_or(BadInvitation::Damaged)? {
            PROTOCOL_VERSION => wire::peek(PROTOCOL_VERSION, &bytes)
                .filter(|it: &Terms| (1..=MAX_ADDRESSES).contains(&it.addresses.len()))
                .map(Invitation)
                .ok_or(BadInvitation::Damaged),
            other => Err(BadInvitation::OtherVersion(other)),
        }
    }
}

/// Finds the link among whatever was copied with it.
impl FromStr for Invitation {
    type Err = BadInvitation;

    fn from_str(text: &str) -> Result<Invitation, BadInvitation> {
        let text = text.to_ascii_lowercase();
        let (_, rest) = text.split_once(SCHEME).ok_or(BadInvitation::NotALink)?;
        let pieces = rest.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        let mut code = String::new();
        for piece in pieces.take(MAX_PIECES) {
            code += piece;
            match Invitation::decode(&code) {
                Err(BadInvitation::Damaged) => {}
                decoded => return decoded,
            }
        }
        Err(BadInvitation::Damaged)
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = wire::seal(&[], wire::append(vec![PROTOCOL_VERSION], &self.0));
        write!(f, "{SCHEME}//{}", BASE32_DNSSEC.encode(&bytes))
    }
}

/// Leaves out the secret.
impl fmt::Debug for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Invitation").field("addresses", &self.0.addresses).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn invitation() -> Invitation {
        let addresses = ["203.0.113.5:5029", "[2001:db8::1]:5029"].map(|it| it.parse().unwrap());
        Invitation(Terms { key: [1; 32], port: 7, secret: [2; 16], addresses: addresses.into() })
    }

    #[test]
    fn a_link_is_found_however_it_was_quoted_folded_or_capitalised() {
        let link = invitation().to_string();
        let folded = format!("> {}\r\n> {}\r\n", &link[..70], &link[70..]);
        let wrapped = [format!("join <{link}>, at 8."), format!("`{link}/`"), link.to_uppercase()];
        for text in wrapped.into_iter().chain([folded, link]) {
            assert_eq!(text.parse(), Ok(invitation()), "{text}");
        }
    }

    #[test]
    fn a_link_that_is_cut_changed_or_from_another_version_says_so() {
        let link = invitation().to_string();
        for end in "ticlock://".len()..link.len() {
            assert_eq!(link[..end].parse::<Invitation>(), Err(BadInvitation::Damaged));
            let other = if &link[end..=end] == "0" { "1" } else { "0" };
            let changed = [&link[..end], other, &link[end + 1..]].concat();
            assert_eq!(changed.parse::<Invitation>(), Err(BadInvitation::Damaged));
        }
        let later = format!("ticlock://{}", BASE32_DNSSEC.encode(&wire::seal(&[], vec![9, 9])));
        assert_eq!(later.parse::<Invitation>(), Err(BadInvitation::OtherVersion(9)));
        assert_eq!("10.0.0.1".parse::<Invitation>(), Err(BadInvitation::NotALink));
    }
}
