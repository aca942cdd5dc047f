// Stands in for the part of Android (API 33) that the bindings and the guide use, with the reference's signatures.
// It draws nothing: it records calls, and throws where Android does. What is `internal` is not Android's.

package android.graphics

import java.nio.Buffer
import java.nio.ByteBuffer

open class Shader {
    enum class TileMode { CLAMP, REPEAT, MIRROR, DECAL }
}

class Color private constructor(internal val components: List<Float>) {
    companion object {
        fun valueOf(r: Float, g: Float, b: Float, a: Float) = Color(listOf(r, g, b, a))

        fun valueOf(color: Int) = Color(listOf(16, 8, 0, 24).map { (color shr it and 255) / 255f })

        fun valueOf(color: Long): Color {
            require(color.toInt() == 0) { "the stand-in knows only sRGB" }
            return valueOf((color shr 32).toInt())
        }
    }
}

class Bitmap private constructor(val width: Int, val height: Int) {
    enum class Config { ARGB_8888 }

    internal val bytes = ByteArray(4 * width * height)

    fun copyPixelsFromBuffer(src: Buffer) {
        (src as ByteBuffer).get(bytes)
    }

    companion object {
        fun createBitmap(width: Int, height: Int, config: Config): Bitmap {
            require(width > 0 && height > 0 && config == Config.ARGB_8888)
            return Bitmap(width, height)
        }
    }
}

class BitmapShader(internal val bitmap: Bitmap, tileX: TileMode, tileY: TileMode) : Shader() {
    internal val tiles = listOf(tileX, tileY)
    internal var filter = FILTER_MODE_DEFAULT

    fun setFilterMode(mode: Int) {
        filter = mode
    }

    companion object {
        const val FILTER_MODE_DEFAULT = 0
        const val FILTER_MODE_NEAREST = 1
        const val FILTER_MODE_LINEAR = 2
    }
}

class Paint {
    var shader: Shader? = null
}

class Canvas(bitmap: Bitmap) {
    val width = bitmap.width
    val height = bitmap.height

    fun drawPaint(paint: Paint) {
        val unset = (paint.shader as RuntimeShader).unset()
        check(unset.isEmpty()) { "never set: $unset" }
    }
}

class RuntimeShader(shader: String) : Shader() {
    private val declared = DECLARATION.findAll(shader).associate { it.groupValues[3] to kindAndCount(it.groupValues) }
    internal val values = mutableMapOf<String, List<Any>>()
    internal val rawInputs = mutableSetOf<String>()

    fun setColorUniform(name: String, color: Int) = setColorUniform(name, Color.valueOf(color))

    fun setColorUniform(name: String, color: Long) = setColorUniform(name, Color.valueOf(color))

    fun setColorUniform(name: String, color: Color) = record(name, "color", color.components)

    fun setFloatUniform(name: String, x: Float) = record(name, "float", listOf(x))

    fun setFloatUniform(name: String, x: Float, y: Float) = record(name, "float", listOf(x, y))

    fun setFloatUniform(name: String, x: Float, y: Float, z: Float) = record(name, "float", listOf(x, y, z))

    fun setFloatUniform(name: String, x: Float, y: Float, z: Float, w: Float) =
        record(name, "float", listOf(x, y, z, w))

    fun setFloatUniform(name: String, values: FloatArray) = record(name, "float", values.toList())

    fun setIntUniform(name: String, x: Int) = record(name, "int", listOf(x))

    fun setIntUniform(name: String, x: Int, y: Int) = record(name, "int", listOf(x, y))

    fun setIntUniform(name: String, x: Int, y: Int, z: Int) = record(name, "int", listOf(x, y, z))

    fun setIntUniform(name: String, x: Int, y: Int, z: Int, w: Int) = record(name, "int", listOf(x, y, z, w))

    fun setIntUniform(name: String, values: IntArray) = record(name, "int", values.toList())

    fun setInputShader(name: String, shader: Shader) {
        record(name, "shader", listOf(shader))
        rawInputs -= name
    }

    fun setInputBuffer(name: String, shader: BitmapShader) {
        record(name, "shader", listOf(shader))
        rawInputs += name
    }

    internal fun unset() = declared.keys - values.keys

    /** Every uniform's numbers, in the order of the source. */
    internal fun numbers() = declared.keys.flatMap(values::getValue).filterIsInstance<Number>()

    private fun record(name: String, kind: String, given: List<Any>) {
        require(declared[name] == kind to given.size) { "$name is ${declared[name]}, not ${given.size} of $kind" }
        values[name] = given
    }
}

private val DECLARATION = Regex("""(layout\(color\) ?)?uniform (\w+) (\w+)(?:\[(\d+)])?;""")

private fun kindAndCount(groups: List<String>): Pair<String, Int> {
    val (_, color, type, _, length) = groups
    val count = type.filter(Char::isDigit).fold(length.toIntOrNull() ?: 1) { product, it -> product * it.digitToInt() }
    return (if (color.isEmpty()) type.takeWhile(Char::isLetter) else "color") to count
}
