-- The module that a Nakama needs for go run ./bench --nakama. Put it in the
-- folder that its runtime.path names.
local nk = require("nakama")

local function id(player) return string.format("00000000-0000-4000-8000-%012d", player) end

local function score(player, by) nk.leaderboard_record_write("ladder", id(player), "p" .. player, by) end

nk.leaderboard_create("ladder", true, "desc", "incr", nil, {}, true)

nk.register_rpc(function(_, payload)
  local range = nk.json_decode(payload)
  if #nk.sql_query("SELECT 1 FROM users WHERE id = $1", { id(range.to) }) == 0 then
    nk.sql_exec([[
      INSERT INTO users (id, username)
      SELECT CAST('00000000-0000-4000-8000-' || lpad(CAST(n AS TEXT), 12, '0') AS UUID), 'p' || n
      FROM generate_series(]] .. range.from .. ", " .. range.to .. ") n")
    for player = range.from, range.to do score(player, math.random(1000, 2000)) end
  end
  return ""
end, "fill")

nk.register_rpc(function() return (nk.authenticate_token_generate(id(0), "p0", os.time() + 86400)) end, "session")

-- The nearest thing to a settlement: two scores, and a wallet with its ledger line.
nk.register_rpc(function(_, payload)
  local game = nk.json_decode(payload)
  score(game.winner, 16)
  score(game.loser, 1)
  nk.wallet_update(id(game.winner), { coins = 10 }, {}, true)
  return ""
end, "settle")
