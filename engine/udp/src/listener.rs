//! A wait on a socket is too coarse to pace tics by, so a thread turns the socket into a channel.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Weak};
use std::thread::{self, JoinHandle};

use mio::{Events, Poll, Token, Waker};
use ticlock_net::udp::socket::BUFFER_BYTES;

use super::socket::Socket;

const READABLE: Token = Token(0);
const STOP: Token = Token(1);

/// What wakes an endpoint's thread.
pub(super) enum Message {
    Datagram(SocketAddr, Vec<u8>),
    Wake,
}

/// Dropping it closes the socket, and returns once the port is free.
pub(super) struct Listener {
    socket: Option<Arc<Socket>>,
    waker: Waker,
    thread: Option<JoinHandle<()>>,
}

impl Listener {
    pub fn start(mut socket: Socket, inbox: SyncSender<Message>) -> io::Result<Self> {
        let poll = Poll::new()?;
        socket.register(poll.registry(), READABLE)?;
        let (waker, socket) = (Waker::new(poll.registry(), STOP)?, Arc::new(socket));
        let watched = Arc::downgrade(&socket);
        let thread = thread::Builder::new().name("listener".into());
        let thread = thread.spawn(move || listen(poll, &watched, &inbox))?;
        Ok(Self { socket: Some(socket), waker, thread: Some(thread) })
    }

    pub fn send(&self, to: SocketAddr, bytes: &[u8]) {
        self.socket.iter().for_each(|socket| socket.send(to, bytes));
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.socket = None;
        if self.waker.wake().is_ok() {
            _ = self.thread.take().map(JoinHandle::join);
        }
    }
}

/// Returns once nobody else holds the socket.
fn listen(mut poll: Poll, socket: &Weak<Socket>, inbox: &SyncSender<Message>) {
    let (mut buffer, mut events) = ([0; BUFFER_BYTES], Events::with_capacity(2));
    while let Some(received) = socket.upgrade().map(|socket| socket.receive(&mut buffer)) {
        match received {
            Ok((length, from)) => {
                _ = inbox.try_send(Message::Datagram(from, buffer[..length].to_vec()));
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => _ = poll.poll(&mut events, None),
            // Windows reports here that an earlier datagram was refused, or this one is too long.
            Err(_) => {}
        }
    }
}
