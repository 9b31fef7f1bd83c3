package j2n;

import java.lang.reflect.Field;

/** Reflective access to CoreNLP's private fields. Its version is pinned, so their names are stable. */
final class Fields {
  private Fields() {}

  static Object get(Class<?> owner, String name, Object target) {
    try {
      return openField(owner, name).get(target);
    } catch (ReflectiveOperationException cause) {
      throw new IllegalStateException(cause);
    }
  }

  static void set(Class<?> owner, String name, Object target, Object value) {
    try {
      openField(owner, name).set(target, value);
    } catch (ReflectiveOperationException cause) {
      throw new IllegalStateException(cause);
    }
  }

  private static Field openField(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }
}
