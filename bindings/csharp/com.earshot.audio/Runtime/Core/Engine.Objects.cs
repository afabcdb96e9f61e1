#nullable enable
using Earshot.Interop;

namespace Earshot
{
    // Objects: their values, and where they are.
    public sealed partial class Engine
    {
        /// <summary>The caller ends it with <see cref="RemoveObject"/>.</summary>
        public SoundObject CreateObject()
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_create_object(call.Engine);
        }

        /// <summary>The object that commands in text know by this name.</summary>
        public SoundObject NamedObject(string name)
        {
            using var text = new Utf8(name);
            using Gate.Call call = gate.Enter();
            return Native.ear_named_object(call.Engine, text.Bytes);
        }

        /// <summary>Unsets the object's values and stops its loops. Its one-shots finish.</summary>
        public Result RemoveObject(SoundObject on)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_remove_object(call.Engine, on);
        }

        public Result SetSwitch(SwitchValue value, SoundObject on = default)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_set_switch(call.Engine, on, value.Switch.Bits, value.Bits);
        }

        public Result SetSwitch(SwitchId name, string value, SoundObject on = default) =>
            SetSwitch(new SwitchValue(name, value), on);

        public Result UnsetSwitch(SwitchId name, SoundObject on = default)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_unset(call.Engine, on, name.Bits);
        }

        /// <summary>What a play on the object would find. With no value, its Bits are Ids.None.</summary>
        public SwitchValue GetSwitch(SwitchId name, SoundObject on = default)
        {
            using Gate.Call call = gate.Enter();
            return new SwitchValue(name.Bits, Native.ear_get_switch(call.Engine, on, name.Bits));
        }

        public string? GetSwitchName(SwitchId name, SoundObject on = default)
        {
            using Gate.Call call = gate.Enter();
            return texts.At(Native.ear_get_switch_name(call.Engine, on, name.Bits), call);
        }

        public Result SetParameter(ParameterId name, float value, SoundObject on = default)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_set_parameter(call.Engine, on, name.Bits, value);
        }

        public Result UnsetParameter(ParameterId name, SoundObject on = default)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_unset(call.Engine, on, name.Bits);
        }

        public float GetParameter(ParameterId name, SoundObject on = default)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_get_parameter(call.Engine, on, name.Bits);
        }

        /// <summary>To give a direction or a velocity as well, send a Command.</summary>
        public Result Move(SoundObject on, Vector position)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_move(call.Engine, on, position);
        }

        /// <summary>A direction of zero leaves it as it is.</summary>
        public Result SetListener(Vector position, Vector forward = default, Vector up = default)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_set_listener(call.Engine, position, forward, up);
        }

        /// <summary>How much stands in the way: 0 for nothing, 1 for a wall.</summary>
        public Result Occlude(SoundObject on, float amount)
        {
            using Gate.Call call = gate.Enter();
            return Native.ear_occlude(call.Engine, on, amount);
        }
    }
}
