//! Doom's retransmit requests, which [`classic`](super::classic) puts on its packets. The other
//! modes need none, since each of their packets repeats whatever is not yet acknowledged.

use crate::io::Io;
use crate::trace::Note;
use crate::{Seat, Tic};

/// After honouring a request, ignore those in this many packets.
const RESENDCOUNT: u32 = 10;

/// The requests to and from one peer.
#[derive(Clone, Copy, Default)]
#[doc(alias = "NCMD_RETRANSMIT")]
pub(super) struct Retransmit {
    /// We lack some of its commands, and say so in every packet.
    remoteresend: bool,
    /// Packets left until its next request counts.
    resendcount: u32,
}

impl Retransmit {
    /// Whether a packet that starts at `realstart` leaves a gap. Recovery is go-back-N: whatever
    /// follows a gap is discarded, and asked for again.
    pub fn finds_gap(&mut self, io: &mut Io, seat: Seat, realstart: Tic, nettics: Tic) -> bool {
        self.remoteresend = realstart > nettics;
        if self.remoteresend {
            io.note(Note::Gap { seat, missing: nettics });
        }
        self.remoteresend
    }

    /// What our next packet asks for.
    pub fn request(&self, nettics: Tic) -> Option<Tic> {
        self.remoteresend.then_some(nettics)
    }

    /// The tic to send again from, if a packet that `wanted` one is to be obeyed.
    ///
    /// A request rides on every packet until its gap closes, so most are echoes of one already
    /// answered. The count skips those, at the price of a long wait when the answer is lost.
    pub fn answer(&mut self, io: &mut Io, seat: Seat, wanted: Option<Tic>) -> Option<Tic> {
        match wanted {
            Some(tic) if self.resendcount == 0 => {
                self.resendcount = RESENDCOUNT;
                io.stats.retransmits += 1;
                io.note(Note::Retransmitting { seat, from: tic });
                return wanted;
            }
            Some(_) => io.note(Note::Throttled(seat)),
            None => {}
        }
        self.resendcount = self.resendcount.saturating_sub(1);
        None
    }
}
