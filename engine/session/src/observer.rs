//! Watching a peer of ticlock's own protocol from the inside, as the lab's log does.

use std::sync::Arc;

use anyhow::Result;
use ticlock_net::{Event, Peer, Time};
use ticlock_netplay::NetCommand;
use ticlock_sim::Content;

/// It is told of everything that a peer does, and turns the peer's tracing on.
pub trait Observer: Send {
    /// The match's files are loaded.
    fn loaded(&mut self, content: &Arc<Content>);

    /// The peer has done some work, and may have notes to take.
    fn worked(&mut self, peer: &mut Peer<NetCommand>);

    /// The peer has raised an event.
    fn event(&mut self, now: Time, peer: &Peer<NetCommand>, event: &Event);

    /// The peer has sent a datagram.
    fn sent(&mut self, now: Time, peer: &Peer<NetCommand>, bytes: &[u8]);

    /// The peer has accepted a datagram.
    fn received(&mut self, now: Time, peer: &Peer<NetCommand>, bytes: &[u8]);

    /// The peer has ended. An error here becomes the match's.
    fn finish(self: Box<Self>) -> Result<()>;
}
