#nullable enable
using Earshot.Interop;

namespace Earshot
{
    /// <summary>The library's own English words for its enums.</summary>
    public static class Words
    {
        public static string Text(this Result result) => Utf8.Read(Native.ear_result_text(result));

        /// <summary>As a trace has it, such as "cue_end".</summary>
        public static string Name(this NoticeType type) =>
            Utf8.Read(Native.ear_notice_type_name(type));

        /// <summary>As a trace has it, such as "no_case".</summary>
        public static string Name(this Reason reason) => Utf8.Read(Native.ear_reason_name(reason));
    }
}
