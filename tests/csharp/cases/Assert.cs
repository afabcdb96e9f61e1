using System;
using System.Collections.Generic;
using System.Linq;

namespace Earshot.Tests
{
    internal static class Assert
    {
        public static void True(bool holds, string otherwise = "It is false")
        {
            if (!holds)
            {
                throw new InvalidOperationException(otherwise);
            }
        }

        public static void Equal<T>(T got, T wanted) =>
            True(EqualityComparer<T>.Default.Equals(got, wanted), $"Got {got}, not {wanted}");

        public static void Ok(Result result) => Equal(result, Result.Ok);

        public static void Near(double got, double wanted, double within = 1e-3) =>
            True(Math.Abs(got - wanted) <= within, $"Got {got}, not {wanted}");

        public static void Same<T>(IEnumerable<T> got, params T[] wanted) => True(
            got.SequenceEqual(wanted),
            $"Got [{string.Join(", ", got.Take(20))}], not [{string.Join(", ", wanted.Take(20))}]");

        public static void Contains(string text, string part) =>
            True(text.Contains(part), $"\"{part}\" is not in \"{text}\"");

        public static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T exception)
            {
                return exception;
            }
            throw new InvalidOperationException($"There was no {typeof(T).Name}");
        }
    }
}
