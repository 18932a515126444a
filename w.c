#include <unistd.h>
int main(){ for(int i=0;i<1000000;i++){ lseek(0,0,SEEK_END); write(1,"0123456789012345678901234567890123456789\n",41);} }
