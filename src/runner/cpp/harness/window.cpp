// Reports what a program draws, and asks for a key once in each iteration of its main loop.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fssimplewindow.h"
#include "harness.h"
#include "ysglfontdata.h"

namespace {

const int FRAME_MILLISECONDS = 25;
// After this many pictures, a referee's game runs as if drawing took no time, which shows how the
// program sets its own pace. The same number is in grading/referee/window/mod.rs.
const int PACED_PICTURES = 1000;
const int MAX_CORNERS = 50000;
const int MAX_SHAPES = 5000;
const int MAX_CHARS = 200;
const int MAX_PUSHES = 64;
const int MAX_KEYS = 256;

struct Point {
    double x, y;
};

// Maps (x, y) to x * xAxis + y * yAxis + origin. Drawings are 2D, so there is no z.
struct Matrix {
    Point xAxis, yAxis, origin;

    Point turn(Point p) const { return {p.x * xAxis.x + p.y * yAxis.x, p.x * xAxis.y + p.y * yAxis.y}; }
    Point move(Point p) const { return {turn(p).x + origin.x, turn(p).y + origin.y}; }
};

const Matrix IDENTITY = {{1, 0}, {0, 1}, {0, 0}};

struct MatrixStack {
    Matrix saved[MAX_PUSHES];
    int depth;
    Matrix &top() { return saved[depth]; }
};

struct Corner {
    Point at;
    unsigned colour;
};

// The vertices between one glBegin and its glEnd, or a piece of text.
struct Shape {
    GLenum mode;
    double size;
    int firstCorner;
    char text[MAX_CHARS + 1];
};

int width, height;
bool isOpen, hasTwoBuffers, blends;
MatrixStack model, projection;
MatrixStack *current = &model;

Shape shapes[MAX_SHAPES];
Corner corners[MAX_CORNERS];
int shapeCount, cornerCount;
bool isInShape;
unsigned colour = 0x000000ff, clearColour = 0xffffffff, background = 0xffffffff;
double lineWidth = 1, pointSize = 1;
Corner textStart;

int keys[MAX_KEYS];
int keysGiven, keysRead, lettersRead, heldKey;
bool wantsPictures = true, hasPolledThisFrame, hasReadHeldKey;
bool hasClearedThisFrame, hasDrawnSincePoll, hasPolledWhileDrawing;
long long frameBegan, framesEnded, picturesShown;

unsigned packed(double red, double green, double blue, double alpha) {
    const double parts[] = {red, green, blue, alpha};
    unsigned bytes = 0;
    for (double part : parts) {
        bytes = bytes << 8 | (part >= 1 ? 255 : part > 0 ? unsigned(part * 255 + 0.5) : 0);
    }
    return bytes;
}

// Also turns NaN into a finite number, which JSON needs.
double bounded(double pixels) { return pixels > 1e5 ? 1e5 : pixels > -1e5 ? pixels : -1e5; }

Corner cornerAt(double x, double y) {
    Point p = projection.top().move(model.top().move({x, y}));
    Point pixels = {bounded((p.x + 1) / 2 * width), bounded((1 - p.y) / 2 * height)};
    return {pixels, blends ? colour : colour | 0xff};
}

void multiply(Matrix by) {
    Matrix &top = current->top();
    top = {top.turn(by.xAxis), top.turn(by.yAxis), top.move(by.origin)};
}

// A picture has thousands of numbers, and sprintf would take most of a game's time to write them.
char *withNumber(char *end, long long number, char separator) {
    if (number < 0) *end++ = '-';
    char digits[20];
    int count = 0;
    for (long long rest = llabs(number); count == 0 || rest > 0; rest /= 10) digits[count++] = char('0' + rest % 10);
    while (count > 0) *end++ = digits[--count];
    *end++ = separator;
    return end;
}

long long inTenths(double pixels) { return __builtin_llrint(10 * pixels); }

const char *askWithPicture() {
    static char json[MAX_CORNERS * 40 + MAX_SHAPES * (80 + 6 * MAX_CHARS)];
    char *end = json;
    end += sprintf(end, "{\"frame\":{\"size\":[%d,%d],\"background\":%u,\"shapes\":[",
                   width, height, background);
    for (int index = 0; index < shapeCount; index++) {
        const Shape &shape = shapes[index];
        end += sprintf(end, "%s{\"mode\":%u,\"size\":%lld,\"text\":", index ? "," : "", shape.mode,
                       inTenths(shape.size));
        end = steplab_quote(end, shape.text, strlen(shape.text));
        end += sprintf(end, ",\"corners\":[");
        int last = index + 1 < shapeCount ? shapes[index + 1].firstCorner : cornerCount;
        for (int corner = shape.firstCorner; corner < last; corner++) {
            const Corner &c = corners[corner];
            if (corner > shape.firstCorner) *end++ = ',';
            *end++ = '[';
            end = withNumber(end, inTenths(c.at.x), ',');
            end = withNumber(end, inTenths(c.at.y), ',');
            end = withNumber(end, c.colour, ']');
        }
        end += sprintf(end, "]}");
    }
    sprintf(end, "]}}");
    return steplab_ask(json);
}

int keyNamed(const char *name) {
#define STEPLAB_KEY_NAME(key) #key,
    static const char *const names[] = {"", STEPLAB_KEYS(STEPLAB_KEY_NAME)};
    for (int key = 1; key < FSKEY_NUM_KEYCODE; key++) {
        if (strcasecmp(names[key], name) == 0) return key;
    }
    return FSKEY_NULL;
}

// Reads the clock without advancing it.
long long peekAtClock() {
    steplab_pass_time(-1);
    return steplab_milliseconds();
}

void passRestOfFrame() {
    if (steplab_is_refereed && picturesShown >= PACED_PICTURES) {
        // A frame's clock readings are reported in tens, rounded down. Adding 0 to 9 readings in
        // turn makes the average over many frames exact.
        for (int extra = 0; extra < framesEnded % 10; extra++) peekAtClock();
        return;
    }
    long long now = peekAtClock(), due = frameBegan + FRAME_MILLISECONDS;
    frameBegan = now > due ? now : due;
    steplab_pass_time(frameBegan - now);
}

// A frame ends when the program shows a new picture, or when it polls the keys again to wait for one.
void endFrame(bool showsPicture) {
    passRestOfFrame();
    framesEnded++;
    picturesShown += showsPicture;
    hasPolledThisFrame = hasClearedThisFrame = hasPolledWhileDrawing = false;

    bool sends = showsPicture && wantsPictures;
    const char *answer = sends ? askWithPicture() : steplab_ask("{\"frame\":null}");
    char name[16] = "";
    wantsPictures = answer[0] == '+';
    sscanf(answer + 1, "%15s", name);
    int key = keyNamed(name);
    if (key != FSKEY_NULL) keys[keysGiven++ % MAX_KEYS] = key;
    // A key stays down through extra polls, until the program has had a chance to see it.
    if (key != FSKEY_NULL || showsPicture || hasReadHeldKey) {
        heldKey = key;
        hasReadHeldKey = false;
    }
}

int nextKey(int &read) { return read < keysGiven ? keys[read++ % MAX_KEYS] : FSKEY_NULL; }

}  // namespace

void FsOpenWindow(int, int, int newWidth, int newHeight, int twoBuffers, const char *) {
    isOpen = true;
    hasTwoBuffers = twoBuffers;
    model.top() = IDENTITY;
    FsResizeWindow(newWidth, newHeight);
}

void FsResizeWindow(int newWidth, int newHeight) {
    width = newWidth > 0 ? newWidth : 1;
    height = newHeight > 0 ? newHeight : 1;
    projection.top() = {{2.0 / width, 0}, {0, -2.0 / height}, {-1, 1}};
}

void FsCloseWindow() { isOpen = false; }
int FsCheckWindowOpen() { return isOpen; }

void FsGetWindowSize(int &windowWidth, int &windowHeight) {
    windowWidth = width;
    windowHeight = height;
}

void FsSwapBuffers() { endFrame(true); }

void glFlush() {
    if (!hasTwoBuffers) endFrame(true);
}

void FsPollDevice() {
    // A program that polls between the shapes of one picture is not waiting for a key.
    if (hasPolledThisFrame && hasClearedThisFrame && hasDrawnSincePoll) {
        hasPolledWhileDrawing = true;
    } else if (hasPolledThisFrame) {
        endFrame(!hasTwoBuffers);
    }
    hasPolledThisFrame = true;
    hasDrawnSincePoll = false;
}

int FsInkey() { return nextKey(keysRead); }

int FsInkeyChar() {
    int key = nextKey(lettersRead);
    if (FSKEY_A <= key && key <= FSKEY_Z) return 'a' + key - FSKEY_A;
    if (FSKEY_0 <= key && key <= FSKEY_9) return '0' + key - FSKEY_0;
    return key == FSKEY_SPACE ? ' ' : key == FSKEY_ENTER ? '\r' : key == FSKEY_ESC ? 27 : 0;
}

int FsGetKeyState(int key) {
    bool isDown = key != FSKEY_NULL && key == heldKey;
    hasReadHeldKey |= isDown;
    return isDown;
}

int FsCheckKeyHeldDown() { return FsGetKeyState(heldKey); }
void FsClearEventQueue() { keysRead = lettersRead = keysGiven; }

// Programs sleep in every frame, so the sleep is reported only to a referee.
void FsSleep(int milliseconds) {
    (steplab_is_refereed ? steplab_sleep : steplab_pass_time)(milliseconds > 0 ? milliseconds : 0);
}

long long FsSubSecondTimer() { return steplab_milliseconds(); }

long long FsPassedTime() {
    static long long last = steplab_milliseconds();
    long long passed = steplab_milliseconds() - last;
    last += passed;
    return passed;
}

void glClear(GLbitfield buffers) {
    if (buffers & GL_COLOR_BUFFER_BIT) {
        // The last poll came after a whole picture, which the program never asked to show.
        if (hasPolledWhileDrawing) {
            endFrame(!hasTwoBuffers);
            hasPolledThisFrame = true;
        }
        hasClearedThisFrame = hasDrawnSincePoll = true;
        shapeCount = cornerCount = 0;
        background = clearColour | 0xff;
    }
}

void glClearColor(double r, double g, double b, double a) { clearColour = packed(r, g, b, a); }
void glColor4d(double r, double g, double b, double a) { colour = packed(r, g, b, a); }
void glLineWidth(double size) { lineWidth = bounded(size); }
void glPointSize(double size) { pointSize = bounded(size); }
void glEnable(GLenum feature) { blends |= feature == GL_BLEND; }
void glDisable(GLenum feature) { blends &= feature != GL_BLEND; }

void glBegin(GLenum mode) {
    // As in OpenGL, a nested glBegin is ignored.
    if (isInShape || shapeCount == MAX_SHAPES) return;
    isInShape = hasDrawnSincePoll = true;
    Shape &shape = shapes[shapeCount++];
    shape.mode = mode;
    shape.size = mode == GL_POINTS ? pointSize : lineWidth;
    shape.firstCorner = cornerCount;
    shape.text[0] = '\0';
}

void glVertex2d(double x, double y) {
    if (!isInShape || cornerCount == MAX_CORNERS) return;
    corners[cornerCount++] = cornerAt(x, y);
    hasDrawnSincePoll = true;
}

void glEnd() { isInShape = false; }

void glRasterPos2d(double x, double y) { textStart = cornerAt(x, y); }

void steplabDrawText(const char *text, int letterWidth) {
    if (isInShape || !*text || shapeCount == MAX_SHAPES || cornerCount == MAX_CORNERS) return;
    Shape &shape = shapes[shapeCount++];
    shape = {GL_POINTS, double(letterWidth), cornerCount, {}};
    snprintf(shape.text, sizeof shape.text, "%s", text);
    corners[cornerCount++] = textStart;
    textStart.at.x = bounded(textStart.at.x + letterWidth * double(strlen(text)));
}

void glMatrixMode(GLenum matrix) { current = matrix == GL_PROJECTION ? &projection : &model; }
void glLoadIdentity() { current->top() = IDENTITY; }

void glPushMatrix() {
    if (current->depth + 1 < MAX_PUSHES) {
        current->saved[current->depth + 1] = current->top();
        current->depth++;
    }
}

void glPopMatrix() {
    if (current->depth > 0) current->depth--;
}

void glTranslated(double x, double y, double) { multiply({{1, 0}, {0, 1}, {x, y}}); }
void glScaled(double x, double y, double) { multiply({{x, 0}, {0, y}, {0, 0}}); }

// Rotates about the given axis, and keeps only the effect on x and y.
void glRotated(double degrees, double x, double y, double z) {
    double length = __builtin_sqrt(x * x + y * y + z * z);
    if (length == 0) return;
    x /= length, y /= length, z /= length;
    double angle = degrees * 3.14159265358979323846 / 180;
    double cosine = __builtin_cos(angle), sine = __builtin_sin(angle), rest = 1 - cosine;
    Point xAxis = {x * x * rest + cosine, x * y * rest + z * sine};
    Point yAxis = {x * y * rest - z * sine, y * y * rest + cosine};
    multiply({xAxis, yAxis, {0, 0}});
}

void glOrtho(double left, double right, double bottom, double top, double, double) {
    Point origin = {-(right + left) / (right - left), -(top + bottom) / (top - bottom)};
    multiply({{2 / (right - left), 0}, {0, 2 / (top - bottom)}, origin});
}
