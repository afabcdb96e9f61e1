#nullable enable
using System;
using System.Threading.Tasks;
using Earshot.Interop;

namespace Earshot
{
    // What is in memory.
    public sealed unsafe partial class Engine
    {
        /// <summary>Counts a reference. A Loaded or a Refused notice answers it.</summary>
        public Result Load(Loadable what)
        {
            using Gate.Call call = gate.Enter();
            return what.Value == Ids.None
                ? Native.ear_load(call.Engine, what.Name)
                : Native.ear_load_value(call.Engine, what.Name, what.Value);
        }

        /// <summary>Loads a group, and completes as an awaited play does.</summary>
        public ValueTask<Outcome> LoadAsync(GroupId group)
        {
            // A number can only be an event's, and its answer would come under the event's name.
            GroupId named = group.Bits > uint.MaxValue ? group : GroupId.None;
            return mailbox.SendAndWait(new Command(CommandType.Load) { Group = named }, out _);
        }

        public Result Unload(Loadable what)
        {
            using Gate.Call call = gate.Enter();
            return what.Value == Ids.None
                ? Native.ear_unload(call.Engine, what.Name)
                : Native.ear_unload_value(call.Engine, what.Name, what.Value);
        }

        public bool HasEvent(EventId id)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_has_event(call.Engine, id.Bits) != 0;
        }

        /// <summary>Whether every file that the event needs is in memory.</summary>
        public bool IsReady(EventId id)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_is_ready(call.Engine, id.Bits) != 0;
        }

        public MediaFile[] GetEventFiles(EventId id)
        {
            using Gate.Call call = gate.Enter();
            IntPtr engine = call.Engine;
            NativeFileInfo[] files = Listing.All<NativeFileInfo>((into, capacity) =>
                Native.ear_event_files(engine, id.Bits, (NativeFileInfo*)into, capacity));
            return Array.ConvertAll(files, file =>
                new MediaFile(Utf8.Read(file.Path), file.Bytes, file.Streams != 0, file.Resident != 0));
        }

        /// <summary>What holds a file in memory. It searches the whole bank.</summary>
        public Holder[] GetFileHolders(string path)
        {
            using var text = new Utf8(path);
            using Gate.Call call = gate.Enter();
            (IntPtr engine, byte[]? bytes) = (call.Engine, text.Bytes);
            NativeHolder[] holders = Listing.All<NativeHolder>((into, capacity) =>
                Native.ear_file_holders(engine, bytes, (NativeHolder*)into, capacity));
            return Array.ConvertAll(holders, holder => new Holder(
                holder.Type, holder.Count, holder.What == IntPtr.Zero ? null : Utf8.Read(holder.What)));
        }
    }
}
