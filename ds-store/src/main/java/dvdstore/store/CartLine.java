package dvdstore.store;

public record CartLine(int productId, int quantity) {}
