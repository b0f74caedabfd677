//! A socket's own timeout is too coarse to pace tics by, so a thread turns it into a channel.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, TrySendError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use ticlock_session::own_address;

use super::socket::Socket;

/// More than either protocol allows, so that a datagram that is too long shows as such.
const BUFFER_BYTES: usize = 2048;
const PATIENCE: Duration = Duration::from_millis(500);

/// What wakes an endpoint's thread.
pub(super) enum Message {
    Datagram(SocketAddr, Vec<u8>),
    Wake,
}

pub(super) struct Listener(JoinHandle<()>);

impl Listener {
    pub fn start(socket: &Arc<Socket>, inbox: SyncSender<Message>) -> io::Result<Self> {
        let socket = Arc::downgrade(socket);
        let listen = move || while socket.upgrade().is_some_and(|it| forward(&it, &inbox)) {};
        thread::Builder::new().name("listener".into()).spawn(listen).map(Self)
    }

    /// Wakes the thread and waits for it, so that the port is free on return.
    pub fn stop(self, socket: Arc<Socket>) {
        socket.send(own_address(socket.address()), &[]);
        drop(socket);
        _ = self.0.join();
    }
}

/// Returns whether anybody still reads the inbox.
fn forward(socket: &Socket, inbox: &SyncSender<Message>) -> bool {
    let mut buffer = [0; BUFFER_BYTES];
    socket.receive(&mut buffer, PATIENCE).is_none_or(|(length, from)| {
        let sent = inbox.try_send(Message::Datagram(from, buffer[..length].to_vec()));
        !matches!(sent, Err(TrySendError::Disconnected(_)))
    })
}
