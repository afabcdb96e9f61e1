---@meta earshot
-- Definitions for editors. docs/lua.md is the manual.

---@alias earshot.Name string|integer
---@alias earshot.Vector number[]|{x: number, y: number, z: number}|userdata
---@alias earshot.Shape "linear"|"power"|"smooth"|"decibels"
---@alias earshot.TimeKind "mixed"|"heard"|"draw"
---@alias earshot.Offset "audio"|"input"|"video"
---@alias earshot.Parts "options"|"game"|"all"
---@alias earshot.Simd "best"|"none"|"sse2"|"avx2"|"avx512"|"neon"
---@alias earshot.Why "finished"|"cue_end"|"play_end"|"error"|"closed"
---@alias earshot.Target earshot.Play|earshot.Object|earshot.Name|earshot.Selection

---@alias earshot.Failure
---| "argument"
---| "unknown"
---| "stale"
---| "full"
---| "memory"
---| "read"
---| "not_a_bank"
---| "version"
---| "damaged"
---| "timeout"
---| "write"
---| "link"
---| "unsupported"

---@alias earshot.NoticeType
---| "start"
---| "end"
---| "refused"
---| "skipped"
---| "load"
---| "unload"
---| "loaded"
---| "underrun"
---| "error"
---| "resident"
---| "playing"
---| "report"
---| "virtual"
---| "real"
---| "beat"
---| "cue_soon"
---| "cue"
---| "cue_end"
---| "saved"
---| "reloaded"
---| "device"

---@class earshot.Config
---@field bank? string a path
---@field bank_data? string the bank's bytes, in place of a path
---@field output? "device"|"pull"|"offline"
---@field device? string
---@field pull_rate_hz? integer
---@field simd? earshot.Simd
---@field objects? integer
---@field commands? integer
---@field memory_bytes? integer
---@field seed? integer
---@field io_delay_s? number
---@field watches_bank? boolean
---@field capture? string

---@class earshot.Selection
---@field event? earshot.Name
---@field as? earshot.Name
---@field bus? earshot.Name
---@field on? earshot.Object

---@class earshot.When
---@field frame? integer on the engine's clock

---@class earshot.On: earshot.When
---@field on? earshot.Object not for an object's own methods

---@class earshot.Fade: earshot.When
---@field fade_s? number
---@field shape? earshot.Shape

---@class earshot.Tuning: earshot.When
---@field volume_db? number
---@field pitch_st? number

---@class earshot.PlayOptions: earshot.On, earshot.Fade, earshot.Tuning
---@field as? earshot.Name
---@field from_s? number negative is a count-in
---@field sync? "now"|"beat"|"bar"
---@field loop? boolean
---@field distance? number[] near and far, in metres

---@class earshot.MusicOptions: earshot.Fade
---@field layer? boolean

---@class earshot.ReleaseOptions: earshot.When
---@field sync? "now"|"end"

---@class earshot.Motion: earshot.When
---@field forward? earshot.Vector
---@field velocity? earshot.Vector

---@class earshot.ListenerOptions: earshot.Motion
---@field up? earshot.Vector

---@class earshot.CueOptions
---@field key? string
---@field data? string
---@field length_s? number
---@field is_open? boolean

---@class earshot.Notice
---@field type earshot.NoticeType
---@field frame integer
---@field behind_s number how long ago it was heard; 0 if it was polled when mixed
---@field reason? string
---@field play? earshot.Play
---@field object? earshot.Object
---@field as? earshot.Name
---@field event? string
---@field id? integer of the event, group or switch, even one that the bank lacks
---@field what? string
---@field file? string
---@field bytes? integer
---@field real_voices? integer
---@field virtual_voices? integer
---@field bar? integer
---@field beat? integer
---@field key? string
---@field data? string a cue's data, or a save
---@field index? integer
---@field is_open? boolean
---@field due_frame? integer
---@field length_s? number
---@field late_s? number since it was due; negative for `cue_soon`

---@class earshot.Cue: earshot.Notice
---@field play earshot.Play
---@field event string
---@field key string
---@field data string
---@field index integer
---@field is_open boolean
---@field due_frame integer
---@field length_s number
---@field late_s number
---@field [string] any the script's own

---@class earshot.Script
---@field soon? fun(cue: earshot.Cue)
---@field create? fun(cue: earshot.Cue)
---@field is_finished? fun(cue: earshot.Cue): boolean?
---@field destroy? fun(cue: earshot.Cue, why: earshot.Why)

---@class earshot.ErrorReport
---@field message string with the traceback
---@field callback "soon"|"create"|"is_finished"|"destroy"
---@field key string
---@field cue earshot.Cue

---@class earshot.Position
---@field status "gone"|"waiting"|"playing"|"virtual"|"paused"|"stopping"
---@field play_s number
---@field song_s number
---@field speed number
---@field bpm number
---@field beats number
---@field bar integer
---@field beat integer
---@field beats_per_bar integer

---@class earshot.CueMatch
---@field index integer
---@field key string
---@field data string
---@field at_s number
---@field length_s number
---@field is_open boolean
---@field error_s number negative is early

---@class earshot.Estimate
---@field offset_s number
---@field uncertainty_s number
---@field spread_s number
---@field taps_used integer
---@field is_reliable boolean

---@class earshot.Stats
---@field frame integer
---@field instances integer
---@field paused integer
---@field looping integer
---@field real_voices integer
---@field virtual_voices integer
---@field loads_pending integer
---@field media_bytes integer
---@field dropped_notices integer
---@field simd earshot.Simd
---@field sounding boolean
---@field has_device boolean
---@field capture_has_failed boolean

---@alias earshot.Sides {left: number, right: number}
---@alias earshot.Meter {peak: earshot.Sides, rms: earshot.Sides}
---@alias earshot.Device {id: string, name: string, is_default: boolean}
---@alias earshot.File {path: string, bytes: integer, streams: boolean, resident: boolean}
---@alias earshot.HolderType "event"|"group"|"value"|"set"|"preload"|"playing"
---@alias earshot.Holder {type: earshot.HolderType, count: integer, what?: string}

---@class earshot
---@field version string
---@field clock_hz integer
---@field off_db number
local earshot = {}

---@class earshot.Engine
local Engine = {}

---@class earshot.Play
local Play = {}

---@class earshot.Object
local Object = {}

---@param config earshot.Config
---@return earshot.Engine?, string? message, earshot.Failure? failure
function earshot.open(config) end

---@param name earshot.Name
---@return integer
function earshot.id(name) end

---It waits for the system, so do not call it every frame.
---@return earshot.Device[]
function earshot.devices() end

---@param taps_s number[]
---@param period_s number
---@return earshot.Estimate
function earshot.estimate_offset(taps_s, period_s) end

function Engine:close() end

---@return boolean
function Engine:is_open() end

---Runs the cue scripts, and sends the commands. Call it once a frame.
function Engine:update() end

---@return fun(engine: earshot.Engine): earshot.Notice?, earshot.Engine
function Engine:notices() end

---@return fun(engine: earshot.Engine): earshot.Notice?, earshot.Engine
function Engine:heard_notices() end

---@param key string
---@param script earshot.Script?
function Engine:script(key, script) end

---@param handler fun(report: earshot.ErrorReport)?
function Engine:on_error(handler) end

---A new object, or the one that text commands know by this name.
---@param name? string
---@return earshot.Object?, string? message, earshot.Failure? failure
function Engine:object(name) end

---@return earshot.Object
function Engine:global() end

---@param event earshot.Name
---@param options? earshot.PlayOptions
---@return earshot.Play?, string? message, earshot.Failure? failure
function Engine:play(event, options) end

---@param name earshot.Name
---@param value string|number
---@param options? earshot.On
---@return true?, string? message, earshot.Failure? failure
function Engine:set(name, value, options) end

---@param name earshot.Name
---@param options? earshot.On
---@return true?, string? message, earshot.Failure? failure
function Engine:unset(name, options) end

---@param name string
---@param options? earshot.On
---@return true?, string? message, earshot.Failure? failure
function Engine:signal(name, options) end

---@param target earshot.Target
---@param options? earshot.Fade
---@return true?, string? message, earshot.Failure? failure
function Engine:stop(target, options) end

---@param target earshot.Target
---@param options? earshot.When
---@return true?, string? message, earshot.Failure? failure
function Engine:pause(target, options) end

---@param target earshot.Target
---@param options? earshot.When
---@return true?, string? message, earshot.Failure? failure
function Engine:resume(target, options) end

---@param target earshot.Target
---@param options? earshot.ReleaseOptions
---@return true?, string? message, earshot.Failure? failure
function Engine:release(target, options) end

---@param target earshot.Target
---@param time_s number
---@param options? earshot.When
---@return true?, string? message, earshot.Failure? failure
function Engine:seek(target, time_s, options) end

---@param target earshot.Target
---@param index integer
---@param options? earshot.When
---@return true?, string? message, earshot.Failure? failure
function Engine:finish(target, index, options) end

---@param target earshot.Target
---@param options? earshot.Tuning
---@return true?, string? message, earshot.Failure? failure
function Engine:tune(target, options) end

---@param object earshot.Object
---@param position earshot.Vector
---@param options? earshot.Motion
---@return true?, string? message, earshot.Failure? failure
function Engine:move(object, position, options) end

---@param object earshot.Object
---@param amount number
---@param options? earshot.When
---@return true?, string? message, earshot.Failure? failure
function Engine:occlude(object, amount, options) end

---@param object earshot.Object
---@param options? earshot.When
---@return true?, string? message, earshot.Failure? failure
function Engine:remove(object, options) end

---@param event earshot.Name
---@param options? earshot.MusicOptions
---@return true?, string? message, earshot.Failure? failure
function Engine:music(event, options) end

---@param what earshot.Name
---@param options? earshot.When
---@return true?, string? message, earshot.Failure? failure
function Engine:load(what, options) end

---@param what earshot.Name
---@param options? earshot.When
---@return true?, string? message, earshot.Failure? failure
function Engine:unload(what, options) end

---@param position earshot.Vector
---@param options? earshot.ListenerOptions
---@return true?, string? message, earshot.Failure? failure
function Engine:set_listener(position, options) end

---@param bus earshot.Name
---@param slider number
---@param options? earshot.When
---@return true?, string? message, earshot.Failure? failure
function Engine:set_volume(bus, slider, options) end

---@param name earshot.Name
---@param on boolean
---@param options? earshot.Fade
---@return true?, string? message, earshot.Failure? failure
function Engine:set_snapshot(name, on, options) end

---@param on boolean
---@param options? earshot.When
---@return true?, string? message, earshot.Failure? failure
function Engine:set_mono(on, options) end

---@param options? earshot.When
---@return true?, string? message, earshot.Failure? failure
function Engine:report(options) end

---@param parts? earshot.Parts
---@param options? earshot.When
---@return true?, string? message, earshot.Failure? failure
function Engine:request_save(parts, options) end

---@param save string
---@param options? earshot.When
---@return true?, string? message, earshot.Failure? failure
function Engine:restore(save, options) end

---@param offset earshot.Offset
---@param time_s number
---@return true?, string? message, earshot.Failure? failure
function Engine:calibrate(offset, time_s) end

---@param text string
---@return true?, string? message, earshot.Failure? failure
function Engine:command(text) end

---@return true?, string? message, earshot.Failure? failure
function Engine:reload() end

---@param name string? what the editor lists the game as
---@return true?, string? message, earshot.Failure? failure
function Engine:open_link(name) end

function Engine:close_link() end

---It waits for the mixer's next step. `request_save` does not.
---@param parts? earshot.Parts
---@return string?, string? message, earshot.Failure? failure
function Engine:save(parts) end

---@param name earshot.Name
---@return string?
function Engine:get_switch(name) end

---@param name earshot.Name
---@return number
function Engine:get_parameter(name) end

---@param bus earshot.Name
---@return number
function Engine:get_volume(bus) end

---@param name earshot.Name
---@return boolean
function Engine:get_snapshot(name) end

---@return boolean
function Engine:get_mono() end

---@param bus earshot.Name
---@return earshot.Meter
function Engine:get_meter(bus) end

---@return earshot.Stats
function Engine:get_stats() end

---@param event earshot.Name
---@return boolean
function Engine:has_event(event) end

---@param event earshot.Name
---@return boolean
function Engine:is_ready(event) end

---@param event earshot.Name
---@return earshot.File[]
function Engine:event_files(event) end

---@param path string
---@return earshot.Holder[]
function Engine:file_holders(path) end

---@return number timestamp_s
function Engine:now() end

---@param kind? earshot.TimeKind
---@return number time_s
function Engine:get_time(kind) end

---@param offset earshot.Offset
---@return number time_s
function Engine:get_offset(offset) end

---Interleaved stereo, as `string.unpack("ff", ...)` reads it.
---@param frames integer
---@return string
function Engine:pull(frames) end

---@return integer
function Engine:pull_delay_frames() end

---@param frames_heard integer
---@param timestamp_s number
function Engine:report_output(frames_heard, timestamp_s) end

---@param id string?
function Engine:choose_device(id) end

---@return earshot.Device?
function Engine:get_device() end

---@param options? earshot.Fade
---@return true?, string? message, earshot.Failure? failure
function Play:stop(options) end

---@param options? earshot.When
---@return true?, string? message, earshot.Failure? failure
function Play:pause(options) end

---@param options? earshot.When
---@return true?, string? message, earshot.Failure? failure
function Play:resume(options) end

---@param options? earshot.ReleaseOptions
---@return true?, string? message, earshot.Failure? failure
function Play:release(options) end

---@param time_s number
---@param options? earshot.When
---@return true?, string? message, earshot.Failure? failure
function Play:seek(time_s, options) end

---@param index integer
---@param options? earshot.When
---@return true?, string? message, earshot.Failure? failure
function Play:finish(index, options) end

---@param options? earshot.Tuning
---@return true?, string? message, earshot.Failure? failure
function Play:tune(options) end

---@param kind? earshot.TimeKind
---@return earshot.Position
function Play:get_position(kind) end

---@param timestamp_s number
---@return number?, string? message, earshot.Failure? failure
function Play:song_time_of_input(timestamp_s) end

---@param song_s number
---@param key? string
---@return earshot.CueMatch?, string? message, earshot.Failure? failure
function Play:nearest_cue(song_s, key) end

---Returns the new cue's index.
---@param song_s number
---@param options? earshot.CueOptions
---@return integer?, string? message, earshot.Failure? failure
function Play:add_cue(song_s, options) end

---@return string?, string? message, earshot.Failure? failure
function Play:get_timeline_text() end

---@param event earshot.Name
---@param options? earshot.PlayOptions
---@return earshot.Play?, string? message, earshot.Failure? failure
function Object:play(event, options) end

---@param name earshot.Name
---@param value string|number
---@param options? earshot.On
---@return true?, string? message, earshot.Failure? failure
function Object:set(name, value, options) end

---@param name earshot.Name
---@param options? earshot.On
---@return true?, string? message, earshot.Failure? failure
function Object:unset(name, options) end

---@param name string
---@param options? earshot.On
---@return true?, string? message, earshot.Failure? failure
function Object:signal(name, options) end

---@param position earshot.Vector
---@param options? earshot.Motion
---@return true?, string? message, earshot.Failure? failure
function Object:move(position, options) end

---@param amount number
---@param options? earshot.When
---@return true?, string? message, earshot.Failure? failure
function Object:occlude(amount, options) end

---@param options? earshot.When
---@return true?, string? message, earshot.Failure? failure
function Object:remove(options) end

---@param options? earshot.Fade
---@return true?, string? message, earshot.Failure? failure
function Object:stop(options) end

---@param options? earshot.When
---@return true?, string? message, earshot.Failure? failure
function Object:pause(options) end

---@param options? earshot.When
---@return true?, string? message, earshot.Failure? failure
function Object:resume(options) end

---@param options? earshot.ReleaseOptions
---@return true?, string? message, earshot.Failure? failure
function Object:release(options) end

---@param time_s number
---@param options? earshot.When
---@return true?, string? message, earshot.Failure? failure
function Object:seek(time_s, options) end

---@param index integer
---@param options? earshot.When
---@return true?, string? message, earshot.Failure? failure
function Object:finish(index, options) end

---@param options? earshot.Tuning
---@return true?, string? message, earshot.Failure? failure
function Object:tune(options) end

---@param name earshot.Name
---@return string?
function Object:get_switch(name) end

---@param name earshot.Name
---@return number
function Object:get_parameter(name) end

return earshot
