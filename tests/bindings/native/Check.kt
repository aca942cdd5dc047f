// A host in Kotlin: sets what panel.c sets, and writes the same two files.

import android.graphics.Bitmap
import android.graphics.BitmapShader
import android.graphics.RuntimeShader
import android.graphics.Shader
import com.example.`in`.LoweredAgsl
import com.example.`in`.PanelSksl
import java.io.File
import java.nio.ByteBuffer
import java.nio.ByteOrder

private fun bitmap(width: Int, height: Int) = Bitmap.createBitmap(width, height, Bitmap.Config.ARGB_8888)

private fun RuntimeShader.child(name: String) = values.getValue(name).single() as BitmapShader

private fun <T> expect(found: T, wanted: T) = check(found == wanted) { "$found is not $wanted" }

private fun refuses(call: () -> Unit) = check(runCatching(call).exceptionOrNull() is IllegalArgumentException)

private fun panel() {
    val panel = PanelSksl()
    val shader = panel.shader
    expect(shader.values["tint"], listOf(1f, 0f, 0f, 1f))
    panel.setTint(0xff00ff00L shl 32)
    expect(shader.values["tint"], listOf(0f, 1f, 0f, 1f))
    panel.setTint(0xff336699.toInt())
    panel.setRegister(0.4f, 0.6f, 0.8f)
    refuses { panel.setTurn(FloatArray(12)) }
    panel.setTurn(FloatArray(9) { it / 5f })
    panel.setDrawSize_(FloatArray(4) { it / 5f })
    panel.setDrawSize(9f, 1f)
    panel.setImage(Shader(), 7, 5)
    expect(shader.values["image_size"], listOf(7f, 5f))
    panel.setImage(bitmap(2, 1), tile = Shader.TileMode.REPEAT)
    expect(shader.child("image").tiles, listOf(Shader.TileMode.REPEAT, Shader.TileMode.REPEAT))
    expect(shader.child("image").filter, BitmapShader.FILTER_MODE_LINEAR)
    refuses { panel.setPages(bitmap(2, 6), 4) }
    panel.setPages(bitmap(2, 6), 3)
    panel.setLamps(ByteArray(32) { 7 }, maxWidth = 3)
    expect(shader.child("lamps").bitmap.bytes.toList(), (ByteArray(32) { 7 } + ByteArray(4)).toList())
    expect(shader.child("lamps").filter, BitmapShader.FILTER_MODE_NEAREST)
    expect(shader.rawInputs, setOf("lamps"))

    val bytes = ByteBuffer.allocate(4 * shader.numbers().size).order(ByteOrder.nativeOrder())
    shader.numbers().forEach { if (it is Int) bytes.putInt(it) else bytes.putFloat(it.toFloat()) }
    File("uniforms").writeBytes(bytes.array())
    File("source").writeText(PanelSksl.SOURCE)
}

private fun lowered() {
    val lowered = LoweredAgsl()
    val values = lowered.shader.values
    lowered.setRamp(bitmap(8, 1))
    lowered.setRamps(bitmap(8, 3), layers = 3)
    expect(values["ramps_size"], listOf(8f, 1f, 3f))
    lowered.setPages(bitmap(4, 8), layers = 2, levels = 3)
    expect(values["pages_levels"], listOf(3))
    lowered.setSky(bitmap(4, 24))
    expect(values["sky_size"], listOf(4f, 4f))
    lowered.setShade(bitmap(4, 4))
    expect(lowered.shader.child("shade").filter, BitmapShader.FILTER_MODE_NEAREST)
    expect(lowered.shader.rawInputs, setOf("shade"))
}

fun main() {
    panel()
    lowered()
    File("long").writeText(LongSksl.SOURCE)
}
