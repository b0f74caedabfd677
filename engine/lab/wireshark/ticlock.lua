-- A Wireshark dissector for version 2 of ticlock's protocol, which docs/protocol.md specifies.
--
--     ticlock lab dissector > ticlock.lua
--     wireshark -X lua_script:ticlock.lua match.pcap
--
-- It decodes port 5029, and any port that it has seen an open message (a query, say) come from or
-- go to. For a capture that begins later on other ports, use "Decode As".

local ticlock = Proto("ticlock", "ticlock lockstep")

local DEFAULT_PORT = 5029
local CRC_BYTES, STATUS_BYTES = 4, 12
local CLASSIC, LOCKSTEP, CONTROL, HANDSHAKE = 0, 1, 2, 3
local OPEN, REQUEST, REPLY, PROBE, ROOM = 0xc0, 0xc1, 0xc2, 0xc3, 0xc4
local UNPARSED = { [PROBE] = "Probe", [ROOM] = "Room" }
local OPEN_MAGIC = "\192TLK"
-- The ranges of first bytes that start here. A short lockstep packet's also holds a number.
local ENCRYPTED, SHORT_LOCKSTEP, SHORT_LEAD_ZERO = 0xd0, 0xe0, 0xe8

local KINDS = { [CLASSIC] = "Classic", [LOCKSTEP] = "Lockstep", [CONTROL] = "Control" }
local HEARING = { [0] = "Directly", [1] = "Not at all" }
for seat = 0, 7 do HEARING[8 + seat] = "Through seat " .. seat end

local MESSAGES = {
    [CONTROL] = { "Heartbeat", "Goodbye", "Vote", "Carried", "Tail", "Checksums", "Want", "Chunk",
        "Chat", "ChatHeard", "Missing", "Lacks", "Sign", "Signed" },
    [OPEN] = { "ConnectRequest", "OtherVersion", "Query", "Listing", "Challenge",
        "ChallengeResponse", "Refused", "Pake", "PakeReply", "Initiation", "Response",
        "Confirmation", "Check", "Checked" },
    [REQUEST] = { "Present", "Want", "Follow", "Bye" },
    [REPLY] = { "Welcome", "Chunk", "Lobby", "Start", "Refused", "Unavailable", "Running", "Begin",
        "Roster", "Feed", "Chat", "Diverged", "Redirect", "Wait" },
}

local field = {
    kind = ProtoField.uint8("ticlock.kind", "Kind", base.DEC, KINDS, 0xc0),
    from = ProtoField.uint8("ticlock.from", "Sender's seat", base.DEC, nil, 0x38),
    to = ProtoField.uint8("ticlock.to", "Receiver's seat", base.DEC, nil, 0x07),
    has_status = ProtoField.bool("ticlock.has_status", "A status follows", 8, nil, 0x80),
    via = ProtoField.uint8("ticlock.via", "Relay's seat, or the sender's", base.DEC, nil, 0x70),
    hearing = ProtoField.uint8("ticlock.hearing", "Hears the receiver", base.DEC, HEARING, 0x0f),
    run = ProtoField.uint16("ticlock.status.run", "Tics run"),
    chain = ProtoField.uint32("ticlock.status.chain", "Chain of checksums", base.HEX),
    stamp = ProtoField.uint16("ticlock.status.time", "Time in ms"),
    echo = ProtoField.uint16("ticlock.status.echo", "Receiver's time, echoed (65535: none)"),
    lag = ProtoField.int16("ticlock.status.lag", "Receiver's lateness in ms (-32768: none)"),
    first = ProtoField.uint16("ticlock.first", "First tic"),
    count = ProtoField.uint8("ticlock.count", "Commands"),
    retransmit = ProtoField.uint16("ticlock.retransmit", "Retransmit from tic"),
    acknowledged = ProtoField.uint16("ticlock.acknowledged", "Has the receiver's tics before"),
    changed = ProtoField.uint8("ticlock.command.changed", "Bytes that changed", base.HEX),
    number = ProtoField.uint16("ticlock.number", "Packet number, low bits"),
    ciphertext = ProtoField.bytes("ticlock.ciphertext", "Ciphertext and tag"),
    version = ProtoField.uint8("ticlock.version", "Protocol version"),
    message = ProtoField.string("ticlock.message", "Message"),
    body = ProtoField.bytes("ticlock.body", "Its fields, in postcard format"),
    crc = ProtoField.uint32("ticlock.crc", "Keyed CRC, unverified", base.HEX),
}
-- One for each byte of a command.
local COMMAND = {
    ProtoField.int8("ticlock.command.forward", "Forward"),
    ProtoField.int8("ticlock.command.side", "Side"),
    ProtoField.uint8("ticlock.command.turn_low", "Turn, low byte"),
    ProtoField.int8("ticlock.command.turn_high", "Turn, high byte"),
    ProtoField.uint8("ticlock.command.buttons", "Buttons", base.HEX),
    ProtoField.uint8("ticlock.command.cheat", "Cheat"),
}
local all_fields = {}
for _, each in pairs(field) do table.insert(all_fields, each) end
for _, each in ipairs(COMMAND) do table.insert(all_fields, each) end
ticlock.fields = all_fields

local cut_short = ProtoExpert.new("ticlock.cut_short", "The datagram is cut short",
    expert.group.MALFORMED, expert.severity.ERROR)
local asks_again = ProtoExpert.new("ticlock.asks_again", "Retransmit request",
    expert.group.SEQUENCE, expert.severity.NOTE)
ticlock.experts = { cut_short, asks_again }

-- Wireshark's Lua may be 5.2, which has no operators for bits.
local function bits(value, lowest, count)
    return math.floor(value / 2 ^ lowest) % math.floor(2 ^ count)
end

-- Walks a datagram up to its CRC. Reading past that raises `cut_short`.
local function reader_of(tvb)
    local reader = { at = 0 }
    function reader.left() return tvb:len() - CRC_BYTES - reader.at end
    function reader.peek(length)
        if length > reader.left() then error(cut_short) end
        return tvb(reader.at, length)
    end
    function reader.take(length)
        local range = reader.peek(length)
        reader.at = reader.at + length
        return range
    end
    function reader.add(tree, which, length)
        local range = reader.take(length)
        tree:add_le(which, range)
        return range:le_uint()
    end
    return reader
end

local function add_status(reader, tree)
    local status = tree:add(reader.peek(STATUS_BYTES), "Status")
    reader.add(status, field.run, 2)
    reader.add(status, field.chain, 4)
    for _, which in ipairs({ field.stamp, field.echo, field.lag }) do reader.add(status, which, 2) end
end

local function add_classic(reader, tree)
    local first = reader.add(tree, field.first, 2)
    local byte = reader.take(1)
    local count = bits(byte:uint(), 0, 7)
    tree:add(field.count, byte, count)
    local summary = string.format("%d from tic %d", count, first)
    if bits(byte:uint(), 7, 1) == 1 then
        summary = summary .. ", RETRANSMIT from " .. reader.add(tree, field.retransmit, 2)
        tree:add_proto_expert_info(asks_again)
    end
    for number = 1, count do
        local command = tree:add(reader.peek(#COMMAND), "Command " .. number)
        for _, which in ipairs(COMMAND) do reader.add(command, which, 1) end
    end
    return summary
end

-- A short packet's `mark` says how far its acknowledgement is from its first tic.
local function add_lockstep(reader, tree, _, mark)
    local first = reader.add(tree, field.first, 2)
    local acknowledged = mark and (first + mark:uint() - SHORT_LEAD_ZERO) % 65536
    if mark then
        tree:add(field.acknowledged, mark, acknowledged)
    else
        acknowledged = reader.add(tree, field.acknowledged, 2)
    end
    local count = 0
    while reader.left() > 0 do
        local start = reader.at
        local command = tree:add(reader.peek(1), string.format("Tic %d", (first + count) % 65536))
        local mask = reader.add(command, field.changed, 1)
        for index, which in ipairs(COMMAND) do
            if bits(mask, index - 1, 1) == 1 then reader.add(command, which, 1) end
        end
        if mask == 0 then command:append_text(", as before") end
        command:set_len(reader.at - start)
        count = count + 1
    end
    tree:add(field.count, count):set_generated()
    return string.format("%d from tic %d, has those before %d", count, first, acknowledged)
end

local function add_message(reader, tree, group)
    local range = reader.take(1)
    local name = UNPARSED[group] or (MESSAGES[group] or {})[range:uint() + 1] or "Unknown"
    tree:add(field.message, range, name)
    if reader.left() > 0 then tree:add(field.body, reader.take(reader.left())) end
    return name
end

local function add_handshake(reader, tree)
    local mark = reader.peek(1):uint()
    if mark == OPEN then
        reader.take(#OPEN_MAGIC)
        reader.add(tree, field.version, 1)
    elseif not UNPARSED[mark] then
        reader.take(1)
    end
    return add_message(reader, tree, mark)
end

local function add_short_lockstep(reader, tree)
    local mark, route = reader.take(1), reader.take(1)
    tree:add(field.kind, mark, LOCKSTEP * 64)
    for _, which in ipairs({ field.has_status, field.from, field.to }) do tree:add(which, route) end
    if bits(route:uint(), 7, 1) == 1 then add_status(reader, tree) end
    return string.format("Seat %d to %d, Lockstep: %s", bits(route:uint(), 3, 3),
        bits(route:uint(), 0, 3), add_lockstep(reader, tree, LOCKSTEP, mark))
end

local function add_content(reader, tree)
    if reader.peek(1):uint() >= SHORT_LOCKSTEP then return add_short_lockstep(reader, tree) end
    local kind = bits(reader.peek(1):uint(), 6, 2)
    if kind == HANDSHAKE then return add_handshake(reader, tree) end

    local route, flags = reader.take(1), reader.take(1)
    for _, which in ipairs({ field.kind, field.from, field.to }) do tree:add(which, route) end
    for _, which in ipairs({ field.has_status, field.via, field.hearing }) do tree:add(which, flags) end
    if bits(flags:uint(), 7, 1) == 1 then add_status(reader, tree) end
    local add_body = ({ [CLASSIC] = add_classic, [LOCKSTEP] = add_lockstep })[kind] or add_message
    return string.format("Seat %d to %d, %s: %s", bits(route:uint(), 3, 3), bits(route:uint(), 0, 3),
        KINDS[kind], add_body(reader, tree, kind))
end

local function dissect(tvb, pinfo, root)
    local tree = root:add(ticlock, tvb())
    pinfo.cols.protocol = "ticlock"
    if tvb:len() > 3 and tvb(0, 1):uint() >= ENCRYPTED and tvb(0, 1):uint() < SHORT_LOCKSTEP then
        tree:add(field.message, tvb(0, 1), "Encrypted")
        local number_bytes = 1 + bits(tvb(0, 1):uint(), 3, 1)
        tree:add_le(field.number, tvb(1, number_bytes))
        tree:add(field.ciphertext, tvb(1 + number_bytes))
        pinfo.cols.info = "Encrypted"
        return tvb:len()
    end
    local is_whole, summary = pcall(add_content, reader_of(tvb), tree)
    if is_whole then
        tree:add_le(field.crc, tvb(tvb:len() - CRC_BYTES))
    elseif type(summary) == "string" then
        error(summary)
    else
        tree:add_proto_expert_info(cut_short)
        summary = "Cut short"
    end
    pinfo.cols.info = summary
    return tvb:len()
end

-- Guests use any port, and write to each other from the port that they connected from.
local known_ports = {}

function ticlock.init() known_ports = {} end

local function recognise(tvb, pinfo, root)
    if tvb:len() > #OPEN_MAGIC and tvb:raw(0, #OPEN_MAGIC) == OPEN_MAGIC then
        known_ports[pinfo.src_port], known_ports[pinfo.dst_port] = true, true
    end
    if not (known_ports[pinfo.src_port] or known_ports[pinfo.dst_port]) then return false end
    return dissect(tvb, pinfo, root) > 0
end

function ticlock.dissector(tvb, pinfo, root) return dissect(tvb, pinfo, root) end

ticlock:register_heuristic("udp", recognise)
DissectorTable.get("udp.port"):add(DEFAULT_PORT, ticlock)

-- The lab's own models and small games use other formats, and the lab captures them on this port.
local MODEL_PORT = 5030
local model = Proto("ticlock_lab", "ticlock lab model")
local payload = ProtoField.bytes("ticlock_lab.payload", "Payload, not decoded")
model.fields = { payload }

function model.dissector(tvb, pinfo, root)
    -- A real match may be played on this port too.
    if recognise(tvb, pinfo, root) then return tvb:len() end
    root:add(model, tvb()):add(payload, tvb())
    pinfo.cols.protocol = "ticlock lab"
    pinfo.cols.info = tvb:len() .. " bytes of a lab model, not decoded"
    return tvb:len()
end

DissectorTable.get("udp.port"):add(MODEL_PORT, model)
