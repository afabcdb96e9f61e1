#nullable enable
#if UNITY_EDITOR
using UnityEditor;
#endif

namespace Earshot.Unity
{
    /// <summary>Pauses everything while the application or the editor is paused.</summary>
    internal sealed class Pausing
    {
        private Engine? engine;
        private bool byApplication;
        private bool byEditor;
        private bool isPaused;

        public void Begin(Engine opened)
        {
            (engine, isPaused, byEditor) = (opened, false, false);
#if UNITY_EDITOR
            byEditor = EditorApplication.isPaused;
            EditorApplication.pauseStateChanged += SetEditor;
#endif
            Apply();
        }

        public void End()
        {
            engine = null;
#if UNITY_EDITOR
            EditorApplication.pauseStateChanged -= SetEditor;
#endif
        }

        public void SetApplication(bool pauses)
        {
            byApplication = pauses;
            Apply();
        }

#if UNITY_EDITOR
        private void SetEditor(PauseState state)
        {
            byEditor = state == PauseState.Paused;
            Apply();
        }
#endif

        // Pauses nest, and Unity says "not paused" at start-up, so only changes are sent.
        private void Apply()
        {
            if (engine is { IsDisposed: false } && isPaused != (byApplication || byEditor))
            {
                isPaused = !isPaused;
                CommandType type = isPaused ? CommandType.Pause : CommandType.Resume;
                engine.Send(new Command(type) { Bus = "master" });
                engine.Update(); // no frame follows a pause
            }
        }
    }
}
