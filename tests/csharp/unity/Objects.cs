// A stand-in for the little of UnityEngine that the package uses, with Unity's own spelling.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Earshot.Tests;

namespace UnityEngine
{
    /// <summary>As in Unity, one that is destroyed equals null.</summary>
    public class Object
    {
        internal bool IsDestroyed { get; set; }

        public static bool operator ==(Object? left, Object? right) =>
            ReferenceEquals(Living(left), Living(right));

        public static bool operator !=(Object? left, Object? right) => !(left == right);

        public static void Destroy(Object target) => Player.Doomed.Add(target);

        public static void DontDestroyOnLoad(GameObject target) =>
            target.OutlivesScene = target.transform.parent == null;

        public override bool Equals(object? obj) => ReferenceEquals(this, obj);
        public override int GetHashCode() => base.GetHashCode();

        private static Object? Living(Object? target) => target is { IsDestroyed: false } ? target : null;
    }

    public sealed class GameObject : Object
    {
        public GameObject()
        {
            transform = new Transform { gameObject = this };
            Player.Objects.Add(this);
        }

        public Transform transform { get; }
        public bool activeSelf { get; private set; } = true;
        internal List<Component> Components { get; } = new();
        internal bool OutlivesScene { get; set; }

        public T AddComponent<T>() where T : Component => (T)AddComponent(typeof(T));

        public void SetActive(bool value)
        {
            activeSelf = value;
            Components.OfType<MonoBehaviour>().ToList().ForEach(script => script.Settle());
        }

        private Component AddComponent(Type type)
        {
            Type? required = type.GetCustomAttribute<RequireComponent>()?.Type;
            if (required != null && !Components.Any(required.IsInstanceOfType))
            {
                AddComponent(required);
            }
            var component = (Component)Activator.CreateInstance(type);
            component.gameObject = this;
            Components.Add(component);
            (component as MonoBehaviour)?.Settle();
            return component;
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; } = null!;

        public Transform transform =>
            IsDestroyed ? throw new InvalidOperationException("Destroyed") : gameObject.transform;

        public T GetComponent<T>() => gameObject.Components.OfType<T>().FirstOrDefault();

        public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) != null;
    }

    public sealed class Transform : Component
    {
        public Vector3 position { get; set; }
        public Vector3 forward { get; set; } = new(0, 0, 1);
        public Vector3 up { get; set; } = new(0, 1, 0);
        public Transform? parent { get; private set; }

        public void SetParent(Transform? value) => parent = value;
    }

    public class MonoBehaviour : Component
    {
        private bool isEnabled = true;

        public bool enabled
        {
            get => isEnabled;
            set
            {
                isEnabled = value;
                Settle();
            }
        }

        public bool isActiveAndEnabled { get; private set; }

        internal void Settle()
        {
            if (isActiveAndEnabled != (isEnabled && gameObject.activeSelf))
            {
                isActiveAndEnabled = !isActiveAndEnabled;
                Player.Tell(this, isActiveAndEnabled ? "OnEnable" : "OnDisable");
            }
        }
    }

    public sealed class AudioSource : Component
    {
        public float spatialBlend { get; set; }
        public int priority { get; set; }
        public bool bypassReverbZones { get; set; }
        public bool isPlaying { get; internal set; }

        public void Play() => isPlaying = true;
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static bool operator ==(Vector3 a, Vector3 b) => (a.x, a.y, a.z) == (b.x, b.y, b.z);
        public static bool operator !=(Vector3 a, Vector3 b) => !(a == b);

        public override bool Equals(object? obj) => obj is Vector3 other && this == other;
        public override int GetHashCode() => HashCode.Combine(x, y, z);
    }
}
