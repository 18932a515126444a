// Replaces the fssimplewindow library, and the part of OpenGL that introductory courses use with
// it. Nothing is drawn on screen: window.cpp reports the shapes to steplab.
#pragma once

enum {
    FSMOUSEEVENT_NONE,
    FSMOUSEEVENT_LBUTTONDOWN, FSMOUSEEVENT_LBUTTONUP, FSMOUSEEVENT_MBUTTONDOWN, FSMOUSEEVENT_MBUTTONUP,
    FSMOUSEEVENT_RBUTTONDOWN, FSMOUSEEVENT_RBUTTONUP, FSMOUSEEVENT_MOVE,
};

// These are in the real library's order, because programs compute keys such as FSKEY_A + 1.
#define STEPLAB_KEYS(KEY) \
    KEY(SPACE) KEY(0) KEY(1) KEY(2) KEY(3) KEY(4) KEY(5) KEY(6) KEY(7) KEY(8) KEY(9) KEY(A) KEY(B) \
    KEY(C) KEY(D) KEY(E) KEY(F) KEY(G) KEY(H) KEY(I) KEY(J) KEY(K) KEY(L) KEY(M) KEY(N) KEY(O) \
    KEY(P) KEY(Q) KEY(R) KEY(S) KEY(T) KEY(U) KEY(V) KEY(W) KEY(X) KEY(Y) KEY(Z) KEY(ESC) KEY(F1) \
    KEY(F2) KEY(F3) KEY(F4) KEY(F5) KEY(F6) KEY(F7) KEY(F8) KEY(F9) KEY(F10) KEY(F11) KEY(F12) \
    KEY(PRINTSCRN) KEY(CAPSLOCK) KEY(SCROLLLOCK) KEY(PAUSEBREAK) KEY(BS) KEY(TAB) KEY(ENTER) \
    KEY(SHIFT) KEY(CTRL) KEY(ALT) KEY(INS) KEY(DEL) KEY(HOME) KEY(END) KEY(PAGEUP) KEY(PAGEDOWN) \
    KEY(UP) KEY(DOWN) KEY(LEFT) KEY(RIGHT) KEY(NUMLOCK) KEY(TILDA) KEY(MINUS) KEY(PLUS) \
    KEY(LBRACKET) KEY(RBRACKET) KEY(BACKSLASH) KEY(SEMICOLON) KEY(SINGLEQUOTE) KEY(COMMA) KEY(DOT) \
    KEY(SLASH) KEY(TEN0) KEY(TEN1) KEY(TEN2) KEY(TEN3) KEY(TEN4) KEY(TEN5) KEY(TEN6) KEY(TEN7) \
    KEY(TEN8) KEY(TEN9) KEY(TENDOT) KEY(TENSLASH) KEY(TENSTAR) KEY(TENMINUS) KEY(TENPLUS) \
    KEY(TENENTER) KEY(WHEELUP) KEY(WHEELDOWN)
#define STEPLAB_KEY_CODE(name) FSKEY_##name,
enum { FSKEY_NULL, STEPLAB_KEYS(STEPLAB_KEY_CODE) FSKEY_NUM_KEYCODE };

void FsOpenWindow(int x, int y, int width, int height, int hasTwoBuffers, const char *title = "");
void FsResizeWindow(int width, int height);
void FsCloseWindow();
int FsCheckWindowOpen();
void FsGetWindowSize(int &width, int &height);
void FsSwapBuffers();
void FsPollDevice();
int FsInkey();
int FsInkeyChar();
int FsGetKeyState(int key);
int FsCheckKeyHeldDown();
void FsClearEventQueue();
void FsSleep(int milliseconds);
long long FsPassedTime();
long long FsSubSecondTimer();

inline void FsGetWindowPosition(int &x, int &y) { x = y = 0; }
inline void FsSetWindowTitle(const char *) {}
inline void FsChangeToProgramDir() {}
inline int FsCheckWindowExposure() { return 0; }

// There is no mouse.
inline void FsGetMouseState(int &left, int &middle, int &right, int &x, int &y) {
    left = middle = right = x = y = 0;
}
inline int FsGetMouseEvent(int &left, int &middle, int &right, int &x, int &y) {
    FsGetMouseState(left, middle, right, x, y);
    return FSMOUSEEVENT_NONE;
}

typedef unsigned GLenum, GLbitfield, GLuint;
typedef int GLint, GLsizei;
typedef unsigned short GLushort;
typedef unsigned char GLubyte, GLboolean;
typedef float GLfloat, GLclampf;
typedef double GLdouble;

enum {
    GL_POINTS, GL_LINES, GL_LINE_LOOP, GL_LINE_STRIP, GL_TRIANGLES, GL_TRIANGLE_STRIP,
    GL_TRIANGLE_FAN, GL_QUADS, GL_QUAD_STRIP, GL_POLYGON,
    GL_MODELVIEW, GL_PROJECTION, GL_BLEND, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_SMOOTH, GL_FLAT,
    GL_LINE_STIPPLE, GL_LINE_SMOOTH, GL_POINT_SMOOTH, GL_DEPTH_TEST, GL_TEXTURE_2D,
    GL_POLYGON_SMOOTH, GL_LINE_SMOOTH_HINT, GL_POINT_SMOOTH_HINT, GL_POLYGON_SMOOTH_HINT,
    GL_NICEST, GL_FASTEST, GL_DONT_CARE,
    GL_FALSE = 0, GL_TRUE = 1, GL_ZERO = 0, GL_ONE = 1,
    GL_DEPTH_BUFFER_BIT = 0x100, GL_COLOR_BUFFER_BIT = 0x4000,
};

void glClear(GLbitfield buffers);
void glClearColor(double red, double green, double blue, double alpha);
void glBegin(GLenum mode);
void glEnd();
void glFlush();
void glVertex2d(double x, double y);
void glColor4d(double red, double green, double blue, double alpha);
void glRasterPos2d(double x, double y);
void glLineWidth(double width);
void glPointSize(double size);
void glEnable(GLenum feature);
void glDisable(GLenum feature);
void glMatrixMode(GLenum matrix);
void glLoadIdentity();
void glPushMatrix();
void glPopMatrix();
void glTranslated(double x, double y, double z);
void glScaled(double x, double y, double z);
void glRotated(double degrees, double x, double y, double z);
void glOrtho(double left, double right, double bottom, double top, double nearest, double farthest);

inline void glFinish() { glFlush(); }
inline void glTranslatef(float x, float y, float z) { glTranslated(x, y, z); }
inline void glScalef(float x, float y, float z) { glScaled(x, y, z); }
inline void glRotatef(float degrees, float x, float y, float z) { glRotated(degrees, x, y, z); }
inline void gluOrtho2D(double l, double r, double b, double t) { glOrtho(l, r, b, t, -1, 1); }
inline void glRasterPos2i(int x, int y) { glRasterPos2d(x, y); }
inline void glRasterPos2f(float x, float y) { glRasterPos2d(x, y); }
inline void glColor3d(double r, double g, double b) { glColor4d(r, g, b, 1); }
inline void glColor3f(float r, float g, float b) { glColor4d(r, g, b, 1); }
inline void glColor4f(float r, float g, float b, float a) { glColor4d(r, g, b, a); }
inline void glColor4ub(GLubyte r, GLubyte g, GLubyte b, GLubyte a) {
    glColor4d(r / 255.0, g / 255.0, b / 255.0, a / 255.0);
}
inline void glColor3ub(GLubyte r, GLubyte g, GLubyte b) { glColor4ub(r, g, b, 255); }
inline void glVertex2i(int x, int y) { glVertex2d(x, y); }
inline void glVertex2f(float x, float y) { glVertex2d(x, y); }

// The same calls, in the other forms that OpenGL has for each type of number.
#define STEPLAB_COLOUR_FORMS(suffix, type) \
    inline void glColor3##suffix##v(const type *c) { glColor3##suffix(c[0], c[1], c[2]); } \
    inline void glColor4##suffix##v(const type *c) { glColor4##suffix(c[0], c[1], c[2], c[3]); }
#define STEPLAB_VERTEX_FORMS(suffix, type) \
    inline void glVertex2##suffix##v(const type *v) { glVertex2d(v[0], v[1]); } \
    inline void glVertex3##suffix##v(const type *v) { glVertex2d(v[0], v[1]); } \
    inline void glVertex3##suffix(type x, type y, type) { glVertex2d(x, y); } \
    inline void glRect##suffix(type x1, type y1, type x2, type y2) { \
        glBegin(GL_QUADS); \
        glVertex2d(x1, y1), glVertex2d(x2, y1), glVertex2d(x2, y2), glVertex2d(x1, y2); \
        glEnd(); \
    }
STEPLAB_COLOUR_FORMS(ub, GLubyte)
STEPLAB_COLOUR_FORMS(f, float)
STEPLAB_COLOUR_FORMS(d, double)
STEPLAB_VERTEX_FORMS(i, int)
STEPLAB_VERTEX_FORMS(f, float)
STEPLAB_VERTEX_FORMS(d, double)

// These do nothing here. They mostly affect only the quality of the picture.
inline void glViewport(int, int, int, int) {}
inline void glShadeModel(GLenum) {}
inline void glHint(GLenum, GLenum) {}
inline void glBlendFunc(GLenum, GLenum) {}
inline void glLineStipple(int, GLushort) {}
