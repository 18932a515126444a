public class Paths {
    public static void main(String[] args) {
        int[][] ways = new int[4][5];
        for (int row = 0; row < 4; row++) {
            for (int column = 0; column < 5; column++) {
                if (row == 0 || column == 0) {
                    ways[row][column] = 1;
                } else {
                    ways[row][column] = ways[row - 1][column] + ways[row][column - 1];
                }
            }
        }
        System.out.println(ways[3][4]);
    }
}
